"""Rules about plugin.json, marketplace.json, and MCP and language server configuration."""
