"""Text and positions in it: sources, spans, line indexes, edits and paths."""
