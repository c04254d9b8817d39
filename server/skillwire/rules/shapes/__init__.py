"""Fields, values, schemas and sidecars."""
