"""Eval files and chain files."""
