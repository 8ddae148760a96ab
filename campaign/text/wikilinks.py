"""Links between notes: `[[Name#Heading|shown]]`, `![[embed]]`, and relative Markdown links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

from campaign.text.folding import name_key

WIKILINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,80}\](?!\](?!\]))){1,400}+)\]\]")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".avif")

_ADDRESS = r"<[^<>\n]{1,500}+>|(?:[^\s()]|\([^\s()]{0,99}+\)){1,500}+"
_SHOWN = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,80}+\](?!\()){0,400}+"
_MARKDOWN_LINK = rf'(!?)\[({_SHOWN})\]\(({_ADDRESS})(?: +"[^"\n]{{0,200}}+")?\)'
_FENCE = r"^[ \t>]{0,12}(?:`{3,}+(?=[^`\n]*+$)|~{3,}+)"
_ANY = re.compile(
    rf"\\.|(?P<fence>{_FENCE})|(?P<code>`++)|{WIKILINK.pattern}|{_MARKDOWN_LINK}",
    re.MULTILINE,
)
_NEAR = re.compile(r"[\\`~!\[]")
_BRACKET = re.compile(r"\[")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_LONGEST_CODE_SPAN = 2_000


@dataclass(frozen=True)
class Link:
    """`target` is empty for a link to a heading of the same note."""

    target: str
    heading: str = ""
    shown: str = ""
    embeds: bool = False

    @property
    def key(self) -> str:
        return target_key(self.target)

    @property
    def is_picture(self) -> bool:
        return self.target.lower().endswith(PICTURE_SUFFIXES)

    @property
    def words(self) -> str:
        """What the reader sees, which is only ever what the writer typed."""
        name = self.target.rpartition("/")[2].removesuffix(".md")
        heading = "" if self.heading.startswith("^") and name else self.heading
        return self.shown or " › ".join(part for part in (name, heading) if part)


@lru_cache(maxsize=1024)
def target_key(target: str) -> str:
    return name_key(target).removesuffix(".md")


@lru_cache(maxsize=1024)
def from_wikilink(inside: str, embeds: bool = False) -> Link:
    # Inside a table the bar has to be written `\|`.
    address, _, shown = inside.replace("\\|", "|").partition("|")
    target, _, heading = address.replace("\\/", "/").partition("#")
    return Link(target.strip(), heading.strip(), shown.strip(), embeds)


def from_address(address: str, shown: str = "", embeds: bool = False) -> Link | None:
    """The link that a Markdown address means, unless it leads out of the campaign."""
    address = address.strip("<>")
    if not address or _SCHEME.match(address):
        return None
    target, _, heading = address.partition("#")
    return Link(unquote(target), unquote(heading), shown, embeds)


def find(text: str) -> Iterator[tuple[Link, int, int]]:
    """Each link outside code, with where it starts and ends."""
    if "[[" not in text and "](" not in text:
        return
    position = 0
    # A fence's mark may stand twelve characters into its line, and a `!` one before its link.
    nearby, lead = (_NEAR, 12) if "`" in text or "~" in text or "\\" in text else (_BRACKET, 1)
    while near := nearby.search(text, position):
        if (match := _ANY.search(text, max(position, near.start() - lead))) is None:
            return
        position = match.end()
        if fence := match["fence"]:
            mark = fence.lstrip(" \t>")
            closer = re.compile(rf"^[ \t>]{{0,12}}{mark[0]}{{{len(mark)},}}+[ \t]*+$", re.MULTILINE)
            position = close.end() if (close := closer.search(text, position)) else len(text)
        elif ticks := match["code"]:
            position = _after_code_span(text, position, ticks)
        elif match[4]:
            yield from_wikilink(match[4], bool(match[3])), match.start(), position
        elif match[7] and (link := from_address(match[7], match[6], bool(match[5]))):
            yield link, match.start(), position


def _after_code_span(text: str, position: int, ticks: str) -> int:
    """Past the closing backticks; or where we are, if the paragraph ends before them."""
    paragraph = text[position : position + _LONGEST_CODE_SPAN].partition("\n\n")[0]
    closers = (run for run in re.finditer("`+", paragraph) if run.group() == ticks)
    return position + next((run.end() for run in closers), 0)


def as_words(text: str) -> str:
    """The text with each link replaced by its words."""
    pieces, position = [], 0
    for link, start, end in find(text):
        pieces += [text[position:start], "" if link.is_picture else link.words]
        position = end
    return "".join(pieces) + text[position:]
