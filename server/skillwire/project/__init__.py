"""Files joined together: plugins, name resolution, hooks, the handoff graph and the four dimensions."""
