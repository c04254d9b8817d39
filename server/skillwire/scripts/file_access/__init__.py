"""Which files a script opens."""
