"""Which parts of a text are for the GM alone.

`for_players` is the one function that makes the players' version of a text. Where the markers
can be read in two ways (a `%%` inside code, say), whatever either reading hides is hidden.
"""

import re
from collections.abc import Iterator
from typing import Final

GM: Final = "gm"
PLAYERS: Final = "players"

Span = tuple[int, int]

_PERCENTS = re.compile(r"%%.*?(?:%%|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_OPENER = re.compile(r"%%|<!--|``*|~~~+")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_QUOTE_PREFIX = re.compile(r"(?:[\s>\ufeff]|[-+*]\s|\d{1,9}[.)]\s)*+")
_CALLOUT = re.compile(r"\[!\s*(?:secret|gm)\s*(?:\]|\|)", re.IGNORECASE)


def has_secret(text: str) -> bool:
    return bool(secret_spans(text))


def secret_spans(text: str) -> list[Span]:
    """Where the secrets lie, markers included: sorted, and never touching."""
    if not ("%%" in text or "<!--" in text or ("[!" in text and _CALLOUT.search(text))):
        return []
    found = [
        *(match.span() for match in _PERCENTS.finditer(text)),
        *(match.span() for match in _COMMENT.finditer(text)),
        *_outside_code(text),
        *(_callouts(text) if "[!" in text else ()),
    ]
    merged: list[Span] = []
    for start, end in sorted(found):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def for_players(text: str) -> str:
    """The text without its secrets, and without gaps that would show where they stood."""
    # Cutting one secret out can join the halves of another's marker.
    for _ in range(4):
        spans = secret_spans(text)
        if not spans:
            return text
        text = _cut(text, spans)
    spans = secret_spans(text)
    return text[: spans[0][0]] if spans else text


def for_audience(text: str, audience: str) -> str:
    """The GM reads everything. The players, and any one seat, read the players' version."""
    return text if audience == GM else for_players(text)


def without_markers(text: str) -> str:
    """The text with its secrets made public."""
    return re.sub(r"%%|<!-- ?| ?-->", "", _CALLOUT.sub(lambda m: f"[!note{m.group()[-1]}", text))


def _cut(text: str, spans: list[Span]) -> str:
    kept = [text[: spans[0][0]]]
    for (_, end), (start, _) in zip(spans, [*spans[1:], (len(text), 0)], strict=True):
        after = text[end:start]
        tail = "".join(kept[-2:])[-2:]
        if tail in ("", "\n\n"):
            after = after.lstrip("\r\n ")
        elif tail.endswith("\n"):
            after = after.lstrip(" ").removeprefix("\r").removeprefix("\n")
        elif tail.endswith(" ") and after[:1] in tuple(" \r\n.,;:!?"):
            kept[-1] = kept[-1].rstrip(" ")
        if after:
            kept.append(after)
    return "".join(kept).rstrip()


def _outside_code(text: str) -> Iterator[Span]:
    """Read from left to right, so that a marker inside code or another secret opens nothing."""
    unclosed: set[str] = set()
    position = 0
    while opener := _OPENER.search(text, position):
        mark, position = opener.group(), opener.end()
        closer = "-->" if mark == "<!--" else mark
        close = -1 if mark in unclosed else text.find(closer, position)
        if mark in ("%%", "<!--"):
            position = len(text) if close < 0 else close + len(closer)
            yield opener.start(), position
        elif close < 0:
            unclosed.add(mark)
        else:
            position = close + len(closer)


def _callouts(text: str) -> Iterator[Span]:
    """A callout runs to the end of its quote, taking in lines that lazily omit the `>`."""
    depth = 0
    for line in _LINE.finditer(text):
        prefix = _QUOTE_PREFIX.match(text, line.start(), line.end())
        assert prefix is not None
        quotes = prefix.group().count(">")
        if depth and quotes < depth and not line.group().strip("> \t\r\n"):
            depth = 0
        if quotes and _CALLOUT.match(text, prefix.end(), line.end()):
            depth = min(depth or quotes, quotes)
        if depth:
            yield line.span()
