"""Follows every path through a script at once, without running it. The three front ends drive it."""
