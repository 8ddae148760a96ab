"""What frames a story: dates, company, threads, progression, and where things stand.

Every string here is Markdown, and already the audience's version.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.orm import aliased
from sqlmodel import col, func, select

from campaign import games
from campaign.desk.links import Target, target
from campaign.desk.sessions import heading
from campaign.engine.records import TimePassed
from campaign.text.secrets import GM
from campaign.text.wording import capital, escape, sentence
from db.tables.core import AttendanceRow, SessionRow
from db.tables.desk import ThreadEventRow, ThreadRow
from db.tables.play import CharacterRow, MatchRow, ProgressRow, StepRow
from db.tables.writing import PageRow
from exports.scope import Scope
from exports.walk import Walk

MOST_LISTED = 15

_PAGE: tuple[Any, ...] = (PageRow.id, PageRow.name, PageRow.kind, PageRow.secret, PageRow.trashed)
_ENDED = (
    select(MatchRow.summary, SessionRow.number)
    .join(StepRow, col(StepRow.id) == MatchRow.head_id)
    .outerjoin(SessionRow, col(SessionRow.id) == StepRow.session_id)
    .where(MatchRow.id == bindparam("match"), col(MatchRow.finished))
)

Namer = Callable[[Target], str]


@dataclass(frozen=True)
class Evening:
    number: int
    heading: str
    played_on: date | None
    world_date: str
    attendance: Sequence[str]


@dataclass(frozen=True)
class Turn:
    """What became of a thread: `Opened`, `Done`, `Opened and done` and so on."""

    name: str
    what: str
    note: str


@dataclass(frozen=True)
class Gains:
    name: str
    gains: Sequence[str]


class Facts:
    """`name` writes a page's name, as a link or not. Ask only once the walk has passed."""

    def __init__(self, walk: Walk, name: Namer) -> None:
        self._walk, self._name = walk, name
        self._scope = scope = walk.scope
        self._campaign = scope.campaign
        with self._campaign.store.read():
            self.evenings = _evenings(scope)
            self._turns = _by_session(_thread_events(scope))
            self._gains = _by_session(_progress(scope))

    def opening(self, numbers: Iterable[int | None]) -> dict[str, Any]:
        """The dates and the company of some sessions."""
        evenings = [self.evenings[n] for n in numbers if n is not None and n in self.evenings]
        return {
            "dates": _days(sorted({each.played_on for each in evenings if each.played_on})),
            "world_dates": _between([each.world_date for each in evenings if each.world_date]),
            "attendance": list(dict.fromkeys(n for each in evenings for n in each.attendance)),
        }

    def threads(self, session: int | None = None) -> list[Turn]:
        histories: dict[Target, list[tuple[str, str, bool]]] = defaultdict(list)
        for page, *event in _of(self._turns, session):
            if self._concerns(page):
                histories[page].append(tuple(event))
        return [_turn(self._name(page), events) for page, events in histories.items()]

    def progression(self, session: int | None = None) -> list[Gains]:
        gains: dict[str, Counter[str]] = defaultdict(Counter)
        for name, text in _of(self._gains, session):
            gains[name][capital(text.removeprefix(f"{name}: "))] += 1
        return [
            Gains(name, shortened([t if n == 1 else f"{t} (×{n})" for t, n in counts.items()]))
            for name, counts in gains.items()
        ]

    def standing(self) -> dict[str, Any]:
        """As things were at the end of the last session in the scope."""
        scope, campaign = self._scope, self._campaign
        with campaign.store.read():
            current, last = campaign.sessions.current, scope.sessions and scope.sessions[-1]
            is_now = scope.sessions is None or (current is not None and last == current.number)
            until = None if is_now or not isinstance(last, int) else last
            has_date = is_now and scope.is_by_session and campaign.calendar.is_set
            clocks = campaign.clocks.find(scope.audience, after_session=until)
            threads = filter(self._concerns, _open_threads(scope, until))
            playing = (scope.match_with(n) for n in self._walk.matches if self.result(n) is None)
            return {
                "today": escape(str(campaign.calendar.today)) if has_date else "",
                "open_threads": shortened(list(threads), self._name),
                "clocks": shortened(
                    [
                        f"{escape(face.name)} ({face.filled} of {face.segments})"
                        for face in clocks
                        if scope.is_by_session and face.filled < face.segments
                    ]
                ),
                "under_way": shortened([escape(scope.known(each.title)) for each in playing]),
            }

    def result(self, match_id: int) -> str | None:
        """How a match ended, if it had by the end of the scope."""
        with self._campaign.store.read() as db:
            found = db.connection().execute(_ENDED, {"match": match_id}).first()
        if found is None or (self._scope.sessions and (found[1] or 0) > self._scope.sessions[-1]):
            return None
        return escape(self._scope.known(found[0]))

    def _concerns(self, thread: Target) -> bool:
        return self._scope.is_by_session or thread.id in self._walk.pages


def shortened(items: Sequence[Any], write: Callable[[Any], str] = str) -> list[str]:
    """So many and no more, and then how many were left out."""
    more = len(items) - MOST_LISTED
    if more < 2:
        return [write(item) for item in items]
    return [*map(write, items[:MOST_LISTED]), f"{more:,} more"]


def _turn(name: str, events: Sequence[tuple[str, str, bool]]) -> Turn:
    status, is_new = events[-1][0], events[0][2]
    if status == "open":
        was_shut = any(each[0] != "open" for each in events) or not events[-1][1]
        what = "Opened" if is_new else "Reopened" if was_shut else "Moved on"
    else:
        what = f"Opened and {status}" if is_new else status.capitalize()
    return Turn(name, what, events[-1][1])


def _by_session(rows: Iterable[tuple[Any, ...]]) -> dict[int | None, list[tuple[Any, ...]]]:
    found = defaultdict(list)
    for session, *rest in rows:
        found[session].append(tuple(rest))
    return found


def _of(found: dict[int | None, list[Any]], session: int | None) -> list[Any]:
    if session is not None:
        return found.get(session, [])
    return [row for rows in found.values() for row in rows]


def _between(ends: Sequence[str]) -> str:
    return " to ".join(dict.fromkeys([*ends[:1], *ends[-1:]]))


def _days(days: Sequence[date]) -> str:
    return _between([f"{day.day} {day:%B} {day.year}" for day in days])


def _evenings(scope: Scope) -> dict[int, Evening]:
    shape = scope.campaign.calendar.shape
    present: dict[int, list[str]] = defaultdict(list)
    attended = select(AttendanceRow.session_id, AttendanceRow.name).order_by(col(AttendanceRow.id))
    sessions = select(SessionRow).where(scope.in_sessions(SessionRow.id))
    with scope.campaign.store.read() as db:
        for session_id, name in db.exec(
            attended.where(scope.in_sessions(AttendanceRow.session_id))
        ):
            present[session_id] += filter(None, [escape(scope.known(name))])
        return {
            row.number: Evening(
                row.number,
                escape(heading(row, scope.audience)),
                row.played_on,
                "" if row.world_day is None else escape(str(shape.date(row.world_day))),
                present[row.id],
            )
            for row in db.exec(sessions.order_by(col(SessionRow.number)))
        }


def _thread_events(scope: Scope) -> Iterable[tuple[Any, ...]]:
    """(session, page, status, note, whether it is the opening), oldest first."""
    event, other = ThreadEventRow, aliased(ThreadEventRow)
    first = select(func.min(other.id)).where(other.thread_id == event.thread_id).scalar_subquery()
    columns: Any = (*_PAGE, SessionRow.number, event.status, event.note, col(event.id) == first)
    query = select(*columns).select_from(event).join(ThreadRow).join(PageRow).join(SessionRow)
    with scope.campaign.store.read() as db:
        rows = db.exec(
            query.where(scope.in_sessions(event.session_id)).order_by(col(event.id))
        ).all()
    for row in rows:
        if page := target(row, scope.audience):
            note = scope.known(row.note)
            yield row.number, page, row.status, note and sentence(note), row[-1]


def _open_threads(scope: Scope, until: int | None) -> list[Target]:
    """Newest first."""
    status: Any = col(ThreadRow.status)
    if until is not None:
        status = (
            select(ThreadEventRow.status)
            .join(SessionRow)
            .where(ThreadEventRow.thread_id == ThreadRow.id, SessionRow.number <= until)
            .order_by(col(ThreadEventRow.id).desc())
            .limit(1)
            .scalar_subquery()
        )
    query = select(*_PAGE).select_from(ThreadRow).join(PageRow).where(status == "open")
    with scope.campaign.store.read() as db:
        rows = db.exec(query.order_by(col(ThreadRow.id).desc())).all()
    return [page for row in rows if (page := target(row, scope.audience))]


def _progress(scope: Scope) -> Iterable[tuple[Any, ...]]:
    """(session, who, what), oldest first."""
    columns: Any = (*_PAGE, SessionRow.number, ProgressRow.game, ProgressRow.text)
    query = (
        select(*columns)
        .select_from(StepRow)
        .join(ProgressRow)
        .join(SessionRow, col(SessionRow.id) == StepRow.session_id)
        .outerjoin(CharacterRow)
        .outerjoin(PageRow)
        .where(col(StepRow.active), scope.in_sessions(StepRow.session_id))
        .where(ProgressRow.text != "", ProgressRow.kind != TimePassed.kind)
    )
    if scope.match is not None:
        query = query.where(StepRow.match_id == scope.match.id)
    if scope.character is not None:
        query = query.where(CharacterRow.page_id == scope.character.id)
    with scope.campaign.store.read() as db:
        rows = db.exec(query.order_by(col(ProgressRow.id))).all()
    for row in rows:
        page = row.id and target(row, scope.audience)
        if (page or not row.id or scope.audience == GM) and (text := scope.known(row.text)):
            name = page.name if page else games.entry(row.game).title
            yield row.number, escape(name), escape(text).replace("\\+", "+")
