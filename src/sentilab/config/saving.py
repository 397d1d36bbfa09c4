from typing import Any


def is_savable(settings: Any, corpus: str, name: str) -> bool:
    return False
