"""Folds, fitting, choosing, stacking and sweeps, as plain functions that know no files."""
