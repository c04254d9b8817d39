"""Rules about how hooks are registered."""
