"""The four dimensions of a handoff: schema, next skill, sidecar and enforceable exit code."""
