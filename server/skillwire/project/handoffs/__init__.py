"""The handoff graph: who names whom, and who writes and reads which file."""
