"""Code that silently does nothing, in hooks and in the scripts that components run."""
