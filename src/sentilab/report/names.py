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
        # A space sorts first, which keeps a tuned model next to its plain one.
        return families.index(family(row["model"])), padded.replace("-tuned", " ")

    return sorted(rows, key=key)
