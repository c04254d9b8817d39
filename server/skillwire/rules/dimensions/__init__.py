"""The four dimensions of a handoff."""
