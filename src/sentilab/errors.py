"""The error that users are meant to read."""

from collections.abc import Collection


class SentilabError(ValueError):
    """A fault in the user's data, settings or machine: says what is wrong and what to do."""


class OptionError(SentilabError):
    """An estimator has an option that no data could make right."""


def suggestion(name: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, known, n=1)
    return f" Did you mean {close[0]!r}?" if close else f" Known: {', '.join(sorted(known))}."


def explain(error: BaseException) -> str:
    """The cause of any failure, in a line."""
    if isinstance(error, SentilabError):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted."
    if isinstance(error, MemoryError):
        return "There is not enough memory."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return f"{type(error).__name__}: {' '.join(str(error).split())}"
