"""A trained model that users keep: train, save, load, predict. Knows nothing of Snakemake."""

DEFAULT_CLASSIFIER = "nbsvm"
