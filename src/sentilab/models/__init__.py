"""A trained model that users keep: train, save, load, predict. Knows nothing of Snakemake."""

DEFAULT_CLASSIFIER = "auto"
WITH_ENCODER = ("auto", "hybrid")
STARTER = "starter"  # stands for a model file
