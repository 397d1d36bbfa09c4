"""The ways in which people write one label or rating."""

import re
import unicodedata
from collections.abc import Iterable

from sentilab.files.cells import listing

Value = str | float

# Words on a scale of 1 to 5, on which 3 is neutral. 0 is no rating at all.
_WORDS = {
    5: "excellent,outstanding,love,loved,amazing",
    4: "positive,pos,good,great,true,yes,y,+,like,liked,recommend,recommended,fresh,thumbs up,up,"
    "satisfied,happy,pleased,likely,agree,promoter,positiv,positif,positivo,wahr,vrai,ja,oui,"
    "👍,zufrieden,satisfait,satisfecho,好评,正面",
    3: "neutral,neu,mixed,average,fair,ok,okay,undecided,passive,neither,neutre,neutro,中评,中性",
    2: "negative,neg,bad,poor,false,no,n,dislike,disliked,rotten,thumbs down,down,👎,dissatisfied,"
    "unsatisfied,unhappy,unlikely,disagree,detractor,negativ,négatif,negativo,falsch,faux,nein,non,"
    "unzufrieden,insatisfait,insatisfecho,差评,负面",
    1: "terrible,awful,hate,hated",
    0: ",none,null,nan,nat,na,n/a,#n/a,<na>,\\n,-,--,–,—,?,unrated,not rated,no rating,unknown,"
    "unsup,not applicable,don't know,prefer not to say,#div/0!,#value!,#ref!,#name?,#num!",
}
WORDS = {word: level for level, words in _WORDS.items() for word in words.split(",")}
_GRADED = re.compile(
    r"(?:(?P<strong>very|extremely|strongly|highly|completely|totally|sehr|très|muy) "
    r"|(?P<not>(?:would |do )?not(?: at all| very| so)?) "
    r"|(?:somewhat|slightly|moderately|fairly|mostly|quite|rather|would|eher|plutôt) )(?P<word>.+)"
)

_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
STAR = r"stars?|sterne?n?|étoiles?|estrellas?|stelle|星|[★⭐*]"
STATED_RATING = (  # within a title
    r"(?i)(\b(rated )?(\d+([.,]\d)?|zero|one|two|three|four|five)"
    rf"(( ?/ ?| out of | von | sur | de | su )(5|10|five)\b([ -]?({STAR}))?|[ -]?({STAR})(\s|$|\b))"
    r"|[★☆⭐][★☆⭐️]*)[\s.,:!–-]*"
)
_RATING = re.compile(
    r"(?:rated )?(?P<number>[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]\d\d)?)(?P<half> ?½)?"
    rf"(?:[ -]?(?:{STAR}))?"
    r"(?: ?(?:/|out of|of|von|sur|de|su) ?(?P<top>\d+)(?:[.,]0)?(?: [^\W\d]+)?)?"
)
_ANCHORED = re.compile(r"(\d+) ?[-–=:.(]? ?([^\d()]+)\)?|([^\d()]+?) ?\(?(\d+)\)?")
_NUMERIC = re.compile(r"\d[\d\s:/.,TZ+-]*([AP]M)?|\w{3},? \w+ \w+ [\d ]*:\d\d:\d\d .{3,10}")
_DRAWN = re.compile(r"(?P<full>[★⭐*]*)(?P<half>½?)(?P<hollow>☆*)")


def level_of(words: Value) -> int | None:
    """Where words such as "very satisfied" lie on the scale of `WORDS`, if they are known."""
    if not isinstance(words, str) or words in WORDS:
        return WORDS.get(str(words))
    if re.fullmatch(r"neither .+ n?or .+", words):
        return 3
    graded = _GRADED.fullmatch(words)
    if not graded or (level := WORDS.get(graded["word"], 0)) in (0, 3):
        return None
    if graded["not"]:  # "not bad" is no clear praise
        return None if level < 3 else 1 if "at all" in words else 2
    return (5 if level > 3 else 1) if graded["strong"] else level


def side_of(words: Value) -> int | None:
    level = level_of(words)
    return (level > 3) - (level < 3) if level else None


def parse_label(text: str) -> tuple[Value, int | None, int | None]:
    """A cell's number or else its words, the top of its scale, and the side of words beside it."""
    text = unicodedata.normalize("NFKC", text.replace("½", " ½")).casefold().replace("1⁄2", "½")
    text = text.replace("\ufe0f", "").replace("\ufeff", "").replace("−", "-").replace("’", "'")
    text = re.sub(r"^(__label__|label_|')|\.$", "", text.strip())
    text = " ".join(text.replace("_", " ").split())
    if len(text) > 60 or text in WORDS:
        return text, None, None
    first, space, rest = re.sub(r"(?<=\d) ?%$", "/100", text).partition(" ")
    if rating := _RATING.fullmatch(_COUNTS.get(first, first) + space + rest):
        number = float(rating["number"].replace(",", ".")) + 0.5 * bool(rating["half"])
        return number, int(rating["top"]) if rating["top"] else None, None
    if drawn := _DRAWN.fullmatch(text.replace(" ", "")):
        number = len(drawn["full"]) + 0.5 * len(drawn["half"])
        return number, len(drawn[0]) if drawn["hollow"] else None, None
    if (both := _ANCHORED.fullmatch(text)) and level_of(words := both[2] or both[3]):
        return float(both[1] or both[4]), None, side_of(words)
    return text, None, None


def looks_like_label(text: str) -> bool:
    """Whether a cell is a number, a rating or a word for one side."""
    value = parse_label(text)[0] if len(text) <= 60 else ""
    return isinstance(value, float) or bool(level_of(value))


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date or a label."""
    return bool(_NUMERIC.fullmatch(cell)) or looks_like_label(cell)


def spelt(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def shown(values: Iterable[Value]) -> str:
    return listing(map(spelt, sorted(values, key=lambda v: (isinstance(v, str), v))), most=12)
