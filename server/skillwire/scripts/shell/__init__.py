"""The shell front end, with `jq`."""
