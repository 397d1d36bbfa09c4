"""What models' names mean, and the order in which they are shown."""

import re

from sentilab.evaluation.results import Row

FAMILIES = {
    "pa": "Passive-Aggressive",
    "lm": "Language model",
    "winnow": "Winnow",
    "tfidf": "TF-IDF",
    "doc2vec": "Doc2Vec",
}
OTHER = "Other"
FEATURES = ("tfidf", "doc2vec")
CLASSIFIERS = {
    "logreg": "Logistic regression",
    "svm-rbf": "SVM, RBF kernel",
    "svm-linear": "SVM, linear kernel",
    "knn": "Nearest neighbours",
    "tree": "Decision tree",
    "bayes": "Naive Bayes",
}


def family(model: str) -> str:
    return FAMILIES.get(model.split("-")[0], OTHER)


def by_model(rows: list[Row]) -> list[Row]:
    """Rows sorted by family, then by name with numbers read as numbers: 50k before 100k."""
    families = [*FAMILIES.values(), OTHER]

    def key(row: Row) -> tuple[int, str]:
        padded = re.sub(r"\d+", lambda number: number[0].zfill(12), row["model"])
        return families.index(family(row["model"])), padded

    return sorted(rows, key=key)
