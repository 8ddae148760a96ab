"""What frames a story: dates, company, threads, progression, and where things stand.

Every string here is Markdown, and already the audience's version.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import col, select

from campaign.desk.links import Target, target
from campaign.text.wording import capital, escape
from db.tables.core import SessionRow
from db.tables.desk import ThreadEventRow, ThreadRow
from db.tables.play import MatchRow, StepRow
from db.tables.writing import PageRow
from exports.annals import PAGE, Annals
from exports.scope import Scope
from exports.walk import Walk

MOST_LISTED = 15

_ENDED = (
    select(MatchRow.summary, SessionRow.number)
    .join(StepRow, col(StepRow.id) == MatchRow.head_id)
    .outerjoin(SessionRow, col(SessionRow.id) == StepRow.session_id)
    .where(MatchRow.id == bindparam("match"), col(MatchRow.finished))
)

Namer = Callable[[Target], str]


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
        self.annals = Annals(scope)

    def opening(self, numbers: Iterable[int | None]) -> dict[str, Any]:
        """The dates and the company of some sessions."""
        evenings = [each for number in numbers if (each := self.annals.evening(number))]
        return {
            "dates": _days(sorted({each.played_on for each in evenings if each.played_on})),
            "world_dates": _between([each.world_date for each in evenings if each.world_date]),
            "attendance": list(dict.fromkeys(n for each in evenings for n in each.attendance)),
        }

    def threads(self, session: int | None = None) -> list[Turn]:
        histories: dict[Target, list[tuple[str, str, bool]]] = defaultdict(list)
        for page, *event in self.annals.thread_events(session):
            if self._concerns(page):
                histories[page].append(tuple(event))
        return [_turn(self._name(page), events) for page, events in histories.items()]

    def progression(self, session: int | None = None) -> list[Gains]:
        gains: dict[str, Counter[str]] = defaultdict(Counter)
        for name, text in self.annals.progress(session):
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


def _between(ends: Sequence[str]) -> str:
    return " to ".join(dict.fromkeys([*ends[:1], *ends[-1:]]))


def _days(days: Sequence[date]) -> str:
    return _between([f"{day.day} {day:%B} {day.year}" for day in days])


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
    query = select(*PAGE).select_from(ThreadRow).join(PageRow).where(status == "open")
    with scope.campaign.store.read() as db:
        rows = db.exec(query.order_by(col(ThreadRow.id).desc())).all()
    return [page for row in rows if (page := target(row, scope.audience))]
