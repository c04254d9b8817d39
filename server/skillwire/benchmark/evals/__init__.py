"""Eval results from several harnesses, reduced to verdicts and summed up per skill."""
