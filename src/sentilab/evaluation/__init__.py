"""Scores, intervals, paired tests and verdicts, all from stored predictions."""
