"""Scores for structure, observed handoffs and evals."""
