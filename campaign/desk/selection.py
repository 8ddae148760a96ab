"""Choosing entries from the journal.

Building a query costs more than running it. So each is built once for every shape of selection,
and is given the selection's ids and numbers when it runs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import String, type_coerce
from sqlalchemy.orm import aliased
from sqlmodel import col, func, select

from campaign.desk.indexing import WRITTEN_KINDS
from campaign.desk.links import entries_about
from campaign.feature import Identified, id_of
from campaign.text.secrets import GM, PLAYERS
from db import direct
from db.direct import among, given
from db.store import Transaction
from db.tables.core import SessionRow
from db.tables.writing import EntryRow, PageRow

_COLUMNS: tuple[Any, ...] = (
    EntryRow.id,
    EntryRow.kind,
    EntryRow.text,
    SessionRow.number,
    EntryRow.match_id,
    EntryRow.step_id,
    EntryRow.about_id,
    EntryRow.speaker,
    EntryRow.prompt,
    EntryRow.cue,
    EntryRow.picture,
    EntryRow.secret,
    EntryRow.starred,
    EntryRow.trashed,
    EntryRow.position,
    EntryRow.revision,
    type_coerce(EntryRow.created_at, String),
    col(PageRow.secret) | col(PageRow.trashed),
)
_END = 1e300
POSITION = next(place for place, column in enumerate(_COLUMNS) if column is EntryRow.position)

Rows = list[list[Any]]
"""An entry's fields up to `created_at`, and then whether its speaker's page is hidden."""


@dataclass(frozen=True)
class Selection:
    """Which entries. `session` is a number; `match` and `page` are objects or ids.

    `page` picks the entries that link to it, that it speaks, or of matches that it plays in.
    Practice matches are left out unless `match` names one. `own_secrets` is for a GM who plays
    a seat: the game's lines are that seat's, and what people wrote is the GM's. `until_step` ends
    a match's entries where they stood after the step with that id.
    """

    audience: str = PLAYERS
    session: int | None = None
    match: Identified | int | None = None
    page: Identified | int | None = None
    kinds: Sequence[str] | None = None
    starred: bool = False
    trashed: bool = False
    ids: Sequence[int] | None = None
    own_secrets: bool = False
    until_step: int | None = None


def first(db: Transaction, chosen: Selection, limit: int, after: float | None) -> Rows:
    """In reading order, from the start or from beyond a position."""
    return _run(db, chosen, "first", limit=limit, after=after)


def last(db: Transaction, chosen: Selection, limit: int, offset: int) -> Rows:
    """The newest first."""
    return _run(db, chosen, "last", limit=limit, offset=offset)


def count(db: Transaction, chosen: Selection, after: float | None = None) -> int:
    return int(_run(db, chosen, "count", after=after)[0][0])


def one(db: Transaction, entry_id: int) -> Rows:
    """Wherever it is, and whoever may read it."""
    return _one()(db, id=entry_id)


class _Shape(NamedTuple):
    is_gm: bool
    kinds: tuple[str, ...] | None
    starred: bool
    trashed: bool
    own_secrets: bool
    names: tuple[str, ...]


_Way = Literal["first", "last", "count"]


def _run(db: Transaction, chosen: Selection, way: _Way, **more: float | None) -> Rows:
    asked = more | {
        "seat": f" {chosen.audience} ",
        "session": chosen.session,
        "match": id_of(chosen.match),
        "page": id_of(chosen.page),
        "ids": None if chosen.ids is None else direct.listed(chosen.ids),
        "until_step": chosen.until_step,
    }
    values = {name: value for name, value in asked.items() if value is not None}
    kinds = [chosen.kinds] if isinstance(chosen.kinds, str) else chosen.kinds
    shape = _Shape(
        chosen.audience == GM,
        None if kinds is None else tuple(kinds),
        chosen.starred,
        chosen.trashed,
        chosen.own_secrets,
        tuple(values),
    )
    return _prepared(shape, way)(db, **values)


@lru_cache(maxsize=128)
def _prepared(shape: _Shape, way: _Way) -> direct.Prepared:
    query, position = _joined().where(*_conditions(shape)), col(EntryRow.position)
    if way == "count":
        return direct.prepared(query.with_only_columns(func.count(col(EntryRow.id))))
    query = query.order_by(position if way == "first" else position.desc())
    return direct.prepared(query.limit(given("limit", -1)).offset(given("offset", 0)))


@lru_cache(maxsize=1)
def _one() -> direct.Prepared:
    return direct.prepared(_joined().where(EntryRow.id == given("id")))


def _joined() -> Any:
    return (
        select(*_COLUMNS)
        .select_from(EntryRow)
        .outerjoin(SessionRow)
        .outerjoin(PageRow, col(PageRow.id) == EntryRow.speaker_id)
    )


def _conditions(shape: _Shape) -> list[Any]:
    where: list[Any] = [~col(EntryRow.undone), EntryRow.trashed == shape.trashed]
    if not shape.is_gm:
        for_seat = func.instr(EntryRow.seats, given("seat")) > 0
        if shape.own_secrets:
            for_seat |= col(EntryRow.kind).in_(WRITTEN_KINDS)
        where += [~col(EntryRow.secret) | for_seat, ~col(EntryRow.trashed)]
    if "session" in shape.names:
        where.append(SessionRow.number == given("session"))
    if "match" in shape.names:
        where.append(EntryRow.match_id == given("match"))
    elif "ids" not in shape.names:
        where.append(col(EntryRow.session_id).is_not(None))
    if "page" in shape.names:
        where.append(entries_about(given("page"), GM if shape.is_gm else PLAYERS))
    if shape.kinds is not None:
        where.append(col(EntryRow.kind).in_(shape.kinds))
    if shape.starred:
        where.append(col(EntryRow.starred))
    if "ids" in shape.names:
        where.append(among(EntryRow.id, "ids"))
    if "until_step" in shape.names:
        where.append(EntryRow.position < _next_line())
    if "after" in shape.names:
        where.append(EntryRow.position > given("after"))
    return where


def _next_line() -> Any:
    """The position of the match's first line after `until_step`."""
    later = aliased(EntryRow)
    lines = select(func.min(later.position)).filter_by(match_id=given("match"), undone=False)
    lines = lines.where(col(later.step_id) > given("until_step"))
    return func.coalesce(lines.scalar_subquery(), _END)
