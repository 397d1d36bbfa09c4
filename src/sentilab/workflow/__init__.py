"""What the Snakefile stands on: digests, the job runner, and a thin entry for each rule."""
