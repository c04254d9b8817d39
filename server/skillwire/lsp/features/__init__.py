"""One module per feature, each with `register(server)`."""
