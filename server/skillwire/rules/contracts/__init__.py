"""The `yaml handoff` block, checked against the files and components that it names."""
