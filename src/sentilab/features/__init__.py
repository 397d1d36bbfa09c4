"""From token ids to the matrices that classifiers read."""
