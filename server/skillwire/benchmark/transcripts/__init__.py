"""Judging handoffs from transcripts, in a few passes that each hold little in memory."""
