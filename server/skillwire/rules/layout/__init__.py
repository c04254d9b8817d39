"""Rules about where components lie and what they are called."""
