"""What a surface sends to the browser: a drawing, whole or as what it adds to the last one."""

from typing import NamedTuple


class Drawing(NamedTuple):
    """A number among the `pieces` stands for that piece of the drawing whose serial is `base`.

    Drawings go by two routes and one may overtake another, so each has a rising `serial`.
    """

    pieces: list[str | int]
    stamp: int | None
    serial: int
    base: int | None = None


class Abridger:
    """Most of a board is as it was a move ago, so most of it need not be sent again."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self._serial: int | None = None

    def abridged(self, html: str, stamp: int | None, serial: int) -> Drawing:
        pieces, known = _pieces(html), self._places
        drawing = Drawing([known.get(each, each) for each in pieces], stamp, serial, self._serial)
        self._places = {piece: place for place, piece in enumerate(pieces)}
        self._serial = serial
        return drawing


def whole(html: str, stamp: int | None, serial: int) -> Drawing:
    return Drawing(list(_pieces(html)), stamp, serial)


def _pieces(html: str) -> list[str]:
    """Lines of HTML, and groups of SVG."""
    return html.replace("\n", "\n\0").replace("</g>", "</g>\0").split("\0")
