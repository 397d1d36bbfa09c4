"""How a classifier meets each kind of stored features.

Each module's `fitter` returns a function that fits a fold. They are apart so that an edit to one
kind of features reruns no classifier of another.
"""
