"""The shape of a piece of JSON, however it is documented: a schema, an example, a field list or a script."""
