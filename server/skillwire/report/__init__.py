"""Results rendered as text, JSON, SARIF, Markdown and HTML."""
