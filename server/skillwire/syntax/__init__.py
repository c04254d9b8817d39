"""Positioned parsers that tolerate half-typed text."""
