"""The ways in which people write one label or rating."""

import re
import unicodedata
from typing import Any

from sentilab.files.cells import as_text

NEUTRAL, UNRATED = -1, -2

Value = str | float

_WORDS = {
    1: "positive,pos,very positive,good,true,yes,y,+,like,liked,recommended,fresh,thumbs up,up,👍,"
    "positiv,positif,positivo,wahr,vrai,ja,oui,好评,正面",
    0: "negative,neg,very negative,bad,false,no,n,dislike,disliked,not recommended,rotten,"
    "thumbs down,down,👎,negativ,négatif,negativo,falsch,faux,nein,non,差评,负面",
    NEUTRAL: "neutral,neu,mixed,neutre,neutro,中评,中性",
    UNRATED: ",none,null,nan,nat,na,n/a,#n/a,<na>,\\n,-,--,–,—,?,unrated,not rated,no rating,"
    "unknown,unsup,#div/0!,#value!,#ref!,#name?,#num!",
}
WORDS: dict[Value, int] = {word: side for side, row in _WORDS.items() for word in row.split(",")}

_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_RATING = re.compile(
    r"(?:rated )?(?P<number>[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]\d\d)?)(?P<half> ?½)?"
    r"(?:[ -]?(?P<unit>stars?|sterne?|étoiles?|estrellas?|stelle|星|[★⭐*]))?"
    r"(?: ?(?:/|out of|of|von|sur|de|su) ?(?P<top>\d+)(?:[.,]0)?(?: [^\W\d]+)?)?"
)
_DRAWN = re.compile(r"(?P<full>[★⭐*]*)(?P<half>½?)(?P<hollow>☆*)")


def parse_label(text: str) -> tuple[Value, int | None]:
    """The number that a cell gives, or else its words; and the scale, if it states one."""
    text = unicodedata.normalize("NFKC", text.replace("½", " ½")).casefold().replace("1⁄2", "½")
    text = text.replace("\ufe0f", "").replace("−", "-")
    text = " ".join(text.split()).removeprefix("__label__").removeprefix("'").removesuffix(".")
    if len(text) > 40 or text in WORDS:
        return text, None
    first, space, rest = text.partition(" ")
    if rating := _RATING.fullmatch(_COUNTS.get(first, first) + space + rest):
        number = float(rating["number"].replace(",", ".")) + 0.5 * bool(rating["half"])
        return number, int(rating["top"]) if rating["top"] else None
    if drawn := _DRAWN.fullmatch(text.replace(" ", "")):
        number = len(drawn["full"]) + 0.5 * len(drawn["half"])
        return number, len(drawn[0]) if drawn["hollow"] else None
    return text, None


def looks_like_label(cell: Any) -> bool:
    """Whether a cell is a number, a rating or a word for one side."""
    text = as_text(cell)
    if len(text) > 40:
        return False
    value = parse_label(text)[0]
    return isinstance(value, float) or WORDS.get(value, UNRATED) != UNRATED
