"""The type checker for Claude Code plugins and Agent Skills."""

__version__ = "0.1.0"
