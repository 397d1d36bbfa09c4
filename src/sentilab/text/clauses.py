"""Reviews cut into statements, and statements into fragments, with their wording kept.

A statement is a sentence, or one side of a contrast ("but", "although"). A fragment is a stretch of
a statement between commas and "and". A clause is a run of fragments.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sentilab.kernels import Array, places_in
from sentilab.text.cleaning import clean

_CONTRASTS = (
    "but|however|although|though|whereas|except|apart from|other than|despite|aber|jedoch|obwohl"
    "|allerdings|mais|cependant|pero|aunque|porém|però|maar|ama|fakat|ancak|ale|но|однако|хотя"
    "|tapi|nhưng|लेकिन|لكن|하지만"
)
_ANDS = "and|und|et|y|ve|и"
_CUT = "\x1f"

_STATEMENT_ENDS = (
    # A full stop ends nothing after an initial or a title, or inside a number or an address.
    (r"\b(Mr|Mrs|Ms|Dr|St|vs|approx|e\.g|i\.e)\. ", f"\\1.{_CUT}"),
    (r"(?i)\b(anything|nothing) (but )", f"\\1{_CUT}\\2"),
    (r"([.!?;…।؟]+[)\"”]?) |([。！？；]+)|(\.\.+|!+)", "\\1\\2\\3\n"),
    (r"\.(\p{Lu}[\p{Ll} ])", ".\n\\1"),
    (rf"(?i) ((?:{_CONTRASTS})[ ,])|(但是?|不过|可是|只是|然而|しかし|แต่)", "\n\\1\\2"),
    (r"(ですが|ますが|けど)、?", "\\1\n"),
    (_CUT, " "),
)
_FRAGMENT_ENDS = (
    (r"(, |[，、،]| [-–—]+ |\) )", f"\\1{_CUT}"),
    (rf" ((?:{_ANDS}|&) |\()", f" {_CUT}\\1"),
    (r"(\p{Han} +)(\p{Han})|(,)([^\d\s])", f"\\1\\3{_CUT}\\2\\4"),
)


@dataclass(frozen=True)
class Fragments:
    """The fragments of some reviews in order, each with the number of its statement and review."""

    texts: pa.Array
    statement: Array
    review: Array

    def clause_bounds(self, can_stand_alone: Array) -> Array:
        """The fragment at which each clause starts, and the end of the last.

        A fragment that can stand alone starts a clause, unless none before it in its statement can.
        """
        first = np.diff(self.statement, prepend=-1) != 0
        earlier = can_stand_alone.cumsum() - can_stand_alone
        follows = earlier > earlier[first][first.cumsum() - 1]
        return np.append(np.flatnonzero(first | (can_stand_alone & follows)), len(first))

    def joined(self, starts: Array, stops: Array) -> pa.Array:
        """The text from each start up to its stop."""
        rows, offsets = places_in(starts, stops - starts)
        runs = pa.LargeListArray.from_arrays(offsets, self.texts.take(rows))
        return pc.utf8_trim_whitespace(pc.binary_join(runs, ""))


def split_fragments(reviews: list[str]) -> Fragments:
    texts = pa.array([clean(review).replace(_CUT, " ") for review in reviews], pa.string())
    statements, review = _split(texts, _STATEMENT_ENDS, "\n")
    fragments, statement = _split(statements, _FRAGMENT_ENDS, _CUT)
    return Fragments(fragments, statement, review[statement])


def _split(texts: pa.Array, marks: tuple[tuple[str, str], ...], at: str) -> tuple[pa.Array, Array]:
    """The parts of all texts, and the text that each came from."""
    for pattern, replacement in marks:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    parts = pc.split_pattern(texts, at)
    return parts.flatten(), pc.list_parent_indices(parts).to_numpy()
