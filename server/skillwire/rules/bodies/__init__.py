"""Rules about the Markdown bodies of skills, commands and agents."""
