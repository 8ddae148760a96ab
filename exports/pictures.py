"""The pictures in an export: those that people attached, and boards at their key moments."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from sqlmodel import col, select

from campaign.errors import NotFound, StorageError
from campaign.play.match import Match
from campaign.text.secrets import GM, PLAYERS
from db.tables.play import SnapshotRow, StepRow
from db.tables.writing import EntryRow
from exports import boards

if TYPE_CHECKING:
    from exports.scope import Scope

T = TypeVar("T")

_BOARD = re.compile(r"board-(\d{1,12})-(\d{1,12})\.svg")


@dataclass(frozen=True)
class Picture:
    """An attachment is fetched only when its `data` is wanted."""

    name: str
    media_type: str
    load: Callable[[], bytes]
    is_board: bool = False

    @property
    def data(self) -> bytes:
        return self.load()

    def as_png(self) -> "Picture":
        """For places that cannot show SVG."""
        if not self.is_board:
            return self
        name = self.name.removesuffix(".svg") + ".png"
        return Picture(name, "image/png", lambda: png(self.data.decode()), is_board=True)


def png(svg: str, width: int = 1400) -> bytes:
    from resvg_py import svg_to_bytes

    return bytes(svg_to_bytes(svg_string=str(svg), width=width))


def find(scope: "Scope", name: str) -> Picture | None:
    """The picture that a text means by this name, if the audience may see it."""
    if board := _BOARD.fullmatch(name):
        return _board(scope, name, int(board[1]), int(board[2])) if scope.pictures else None
    found = scope.campaign.attachments.get(name, scope.audience)
    return Picture(found.name, found.media_type, lambda: found.data) if found else None


def key_moments(scope: "Scope", match: Match, most: int) -> dict[int, str]:
    """The Markdown of at most so many of a match's boards, by the id of the line before each."""
    moments = (
        select(StepRow.number, EntryRow.id)
        .join(StepRow, col(StepRow.id) == EntryRow.step_id)
        .join(SnapshotRow)
        .where(EntryRow.match_id == match.id, col(EntryRow.picture), ~col(EntryRow.undone))
        .where(scope.in_sessions(EntryRow.session_id))
        .order_by(col(EntryRow.position))
    )
    if scope.audience != GM:
        moments = moments.where(~col(EntryRow.secret))
    with scope.campaign.store.read() as db:
        found = dict(db.exec(moments).all())
    return {
        entry_id: f"![The game as it then stood](board-{match.id}-{number}.svg)"
        for number, entry_id in spread(list(found.items()), most)
    }


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly spaced, and ending with the last."""
    if len(items) <= most:
        return list(items)
    return [items[(n + 1) * len(items) // most - 1] for n in range(most)]


def is_readable(scope: "Scope", match: Match) -> bool:
    """A damaged match must not keep what people wrote from being exported."""
    try:
        match.view()
    except StorageError as error:
        scope.tell(f"“{scope.known(match.title)}” is told without its board or cast. {error}")
        return False
    return True


def view(scope: "Scope", match: Match, at: int | None = None) -> Any:
    """What the audience may see. A seat that is not in this match sees what all players do."""
    is_absent = scope.audience not in (GM, PLAYERS) and all(
        seat.id != scope.audience for seat in match.seats
    )
    return match.view(PLAYERS if is_absent else scope.audience, at=at)


def _board(scope: "Scope", name: str, match_id: int, number: int) -> Picture | None:
    """An edited recap may name a moment that has since been undone."""
    with scope.campaign.store.read():
        try:
            match = scope.match_with(match_id)
            seen = view(scope, match, number)
        except (NotFound, StorageError):
            return None
    return Picture(name, "image/svg+xml", str(boards.draw(match.game, seen)).encode, is_board=True)
