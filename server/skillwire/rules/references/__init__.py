"""Rules about the names of skills, commands and agents that a file refers to."""
