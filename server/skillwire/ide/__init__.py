"""What an editor asks about a place in a file. Offsets go in and plain values come out; `lsp` translates."""
