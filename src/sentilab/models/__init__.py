"""A trained model that users keep: train, save, load, predict. Knows nothing of Snakemake."""

CLASSIFIERS = ("nbsvm", "pa", "winnow", "lm", "tfidf-logreg")
