"""What a hook's script reads, prints and exits with."""
