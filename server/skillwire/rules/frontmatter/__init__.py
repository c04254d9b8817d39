"""Rules about the headers of skills, commands and agents."""
