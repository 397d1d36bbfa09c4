"""The settings: their shape, how they are loaded and checked, and what they select to run."""
