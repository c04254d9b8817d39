"""Shapes joined across files: what each file is documented to hold, who asks what of it, and where it lies."""
