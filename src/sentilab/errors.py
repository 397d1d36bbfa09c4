"""The error that users are meant to read."""


class SentilabError(ValueError):
    """A fault in the user's data, settings or machine: says what is wrong and what to do."""
