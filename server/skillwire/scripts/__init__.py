"""Python, shell and JavaScript front ends that yield one shared summary of a script."""
