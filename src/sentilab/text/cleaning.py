"""Reviews as they were written, without the markup of the page they were on."""

import html
import re
import unicodedata

# Only known tags with well-formed attributes, so that "I <3 it, 5 > 2" loses nothing.
_NAMES = (
    "a|b|big|blockquote|body|br|center|code|div|em|font|h[1-6]|hr|html|i|img|input|li|ol|p|pre"
    "|small|span|strong|sub|sup|table|tbody|td|th|tr|u|ul"
)
_ATTRIBUTE = r"""\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)"""
_TAG = re.compile(rf"</?(?:{_NAMES})(?:{_ATTRIBUTE})*+\s*+/?>", re.IGNORECASE)
# The semicolon is required, or "good&nothing" would hold the entity "&not".
_ENTITY = re.compile(r"&#?\w{1,32};")


def clean(text: str) -> str:
    """Turn tags into line breaks, decode entities, and spell equal characters alike."""
    if "<" in text:
        text = _TAG.sub("\n", text.replace("<br />", "\n"))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("’", "'")
        text = text.replace("\N{VARIATION SELECTOR-16}", "").replace("\N{SOFT HYPHEN}", "")
    return text
