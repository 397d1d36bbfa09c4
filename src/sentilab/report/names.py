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
REPRESENTATIONS = ("tfidf", "doc2vec")
CLASSIFIERS = {
    "logreg": "Logistic regression",
    "svm-rbf": "SVM, RBF kernel",
    "svm-linear": "SVM, linear kernel",
    "knn": "Nearest neighbours",
    "tree": "Decision tree",
    "bayes": "Naive Bayes",
}
SCHEMES = {
    "chi-square": "χ²",
    "information-gain": "Information gain",
    "bi-normal": "Bi-normal separation",
    "non-redundant": "χ² without redundant phrases",
    "all": "No selection",
}


def scheme_name(scheme: str) -> str:
    return SCHEMES.get(scheme, scheme)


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
