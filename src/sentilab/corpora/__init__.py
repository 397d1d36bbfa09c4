"""Where reviews come from, and how they are split."""
