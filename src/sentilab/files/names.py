"""The names that exports give their columns."""

import re
import unicodedata
from collections.abc import Collection

# For each role, groups of names from the most telling to the least.
_NAMES = {
    "text": """text reviewtext review reviews reviewbody reviewcontent reviewcomment reviewstext
        customerreview myreview body content comment comments feedback sentence tweet tweettext
        fulltext texte texto testo tekst avis commentaire comentario reseña recensione rezension
        kommentar bewertungstext отзыв текст 评论 评论内容 内容 レビュー 本文 리뷰;
        message description document phrase opinion response verbatim""",
    "title": """reviewtitle reviewstitle reviewheadline reviewsummary summary headline;
        title subject titel titre título titolo заголовок 标题 タイトル""",
    "label": """rating ratings stars star starrating overall overallrating reviewrating
        reviewsrating myrating yourrating reviewstars reviewscore userrating sterne étoiles
        estrellas stelle оценка 评分 評価 평점; labeltext labelname;
        label labels polarity sentimentlabel; sentiment;
        score class target liked recommended recommendation votedup bewertung""",
    "group": """parentasin; asin productid itemid sku businessid hotelid movieid listingid appid;
        product productname producttitle item hotel hotelname movie film business restaurant
        produkt produit producto prodotto""",
}
NAMES = {role: [set(g.split()) for g in groups.split(";")] for role, groups in _NAMES.items()}
_ROLES = {name: role for role, groups in NAMES.items() for group in groups for name in group}
CATALOGUE = {"isbn", "isbn13", "bookid", "director", "genre", "genres", "publisher"}

# Words within longer names: of any column, of a label, and of a number that is no one's label.
HEADING = (
    r"(?i)\b(id|name|date|text|comments?|feedback|answers?|notes?|remarks?|please|your)\b|[?:]$"
)
LABEL_WORD = r"rating|\brate\b|stars?\b|sentiment|label|score|recommend|satisf|\bnps|csat"
NOT_A_LABEL = r"aver|avg|mean\b|count|total|num|confid|predict|helpful|\bid\b"


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def stem(name: str) -> str:
    """A plain name without a closing remark, as in "Rating (1-5)"."""
    return plain(re.sub(r"\([^()]*\)\s*$", "", name))


def role_of(name: str) -> str | None:
    """None also for "Product!" and "Five stars.", which are reviews."""
    return None if len(name) > 60 or name.endswith(("!", ".")) else _ROLES.get(stem(name))


def distinct_names(header: list[str]) -> list[str]:
    """The names as typed, with blank ones filled in and repeated ones numbered."""
    counts: dict[str, int] = {}
    for place, typed in enumerate(header):
        name = first = typed if typed.strip() else f"column {place + 1}"
        while name in counts:
            counts[first] += 1
            name = f"{first} ({counts[first]})"
        counts[name] = 1
    return list(counts)


def giving_way(columns: list[str], added: Collection[str]) -> dict[str, str]:
    """The name of each input column in an output, where the `added` ones keep theirs."""
    names = {}
    for column in columns:
        name = column
        while name in added or (name != column and name in columns):
            name += "_input"
        names[column] = name
    return names
