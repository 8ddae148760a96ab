"""Threads: quests and loose ends. Each is a page, with a status and its history."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlmodel import col, select

from campaign.desk import notes
from campaign.desk.links import Target, target
from campaign.desk.page import Page
from campaign.errors import Malformed, NotFound, near_miss, near_miss_or_choices
from campaign.feature import Feature, Handle
from campaign.limits import checked_name
from campaign.text.secrets import GM, PLAYERS, for_audience
from campaign.text.wording import sentence
from db.tables.core import SessionRow
from db.tables.desk import ThreadEventRow, ThreadRow
from db.tables.writing import PageRow

KIND = "thread"
STATUSES = ("open", "paused", "done", "failed", "dropped")
CLOSED = ("done", "failed", "dropped")


@dataclass(frozen=True)
class Change:
    """A thread took this status, in the session with that number. `is_first` is its opening."""

    page: Target
    status: str
    note: str
    session: int | None
    is_first: bool


@dataclass(frozen=True)
class Standing:
    page: Target
    status: str
    secret: bool


@dataclass(frozen=True)
class Neglected:
    """`last` is the last session that mentioned the page, if any has."""

    page: Target
    last: int | None
    sessions_ago: int


class Thread(Handle[ThreadRow]):
    _table = ThreadRow
    _noun = "thread"

    @property
    def page(self) -> Page:
        return Page(self._campaign, self._row().page_id)

    @property
    def name(self) -> str:
        return self.page.name

    @property
    def status(self) -> str:
        return self._row().status

    def history(self, audience: str = PLAYERS) -> list[Change]:
        return self._campaign.threads.changes(audience, page_id=self._row().page_id)

    def set_status(self, status: str, note: str = "") -> "Thread":
        """Record a turn of events, in its history and in the session's log."""
        if status not in STATUSES:
            hint = near_miss_or_choices(status, STATUSES)
            raise Malformed(f"A thread cannot be “{status}”.{hint}")
        note = checked_name(note, "A note", required=False)
        with self._store.write() as db:
            row, page = self._row(db), self.page
            if status != row.status or note:
                verb = status if status != "open" else "reopened" if row.status else "opened"
                verb = "moved on" if status == row.status else verb
                session_id = self._campaign.sessions.current_id()
                db.add(
                    ThreadEventRow(
                        thread_id=self.id, session_id=session_id, status=status, note=note
                    )
                )
                row.status = status
                line = " ".join(
                    map(sentence, filter(None, [f"Thread {verb}: {page.link()}", note]))
                )
                notes.log(self._campaign, page._row(db), line, secret=page.secret)
        return self

    def close(self, note: str = "") -> "Thread":
        return self.set_status("done", note)

    def __repr__(self) -> str:
        page = self.page.read()
        return f"<Thread {page.name!r}: {self.status}>" if page else "<A secret thread>"


class Threads(Feature):
    def add(self, name: str, body: str = "", *, secret: bool = False) -> Thread:
        """Open a thread. If a page has that name already, it is that page's thread."""
        pages = self._campaign.pages
        with self._store.write() as db:
            page = pages.get(name) or pages.add(name, KIND, body, secret=secret)
            if secret and not page.secret:
                raise Malformed(f"“{name}” is a public page. Give the secret thread another name.")
            if known := self.get(page):
                return known
            db.add(row := ThreadRow(page_id=page.id, status=""))
            db.flush()
            return Thread(self._campaign, row.id).set_status("open")

    def get(self, page: Page | str | int) -> Thread | None:
        """The thread of a page, given as itself, its name or its id."""
        found = page if isinstance(page, Page) else self._campaign.pages.get(page)
        with self._store.read() as db:
            row_id = found and db.exec(select(ThreadRow.id).filter_by(page_id=found.id)).first()
        return Thread(self._campaign, row_id) if row_id else None

    def __getitem__(self, name: Page | str | int) -> Thread:
        if (thread := self.get(name)) is None:
            hint = near_miss(str(name), (each.page.name for each in self.find(statuses=STATUSES)))
            raise NotFound(f"There is no thread “{name}”.{hint}")
        return thread

    def find(
        self,
        audience: str = PLAYERS,
        statuses: Sequence[str] = ("open",),
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Standing]:
        """Newest first."""
        query = _known(select(PageRow, ThreadRow.status).join(ThreadRow), audience)
        query = query.where(col(ThreadRow.status).in_(statuses)).order_by(col(ThreadRow.id).desc())
        with self._store.read() as db:
            rows = db.exec(query.limit(limit).offset(offset))
            return [
                Standing(t, status, p.secret) for p, status in rows if (t := target(p, audience))
            ]

    def changes(self, audience: str = PLAYERS, *, page_id: int | None = None) -> list[Change]:
        """Every change of status, oldest first."""
        query = (
            select(PageRow, ThreadEventRow, SessionRow.number)
            .join(ThreadRow, col(ThreadRow.page_id) == PageRow.id)
            .join(ThreadEventRow)
            .outerjoin(SessionRow)
            .order_by(col(ThreadEventRow.id))
        )
        query = _known(query if page_id is None else query.where(PageRow.id == page_id), audience)
        found, seen = [], set[int]()
        with self._store.read() as db:
            for page, event, number in db.exec(query):
                if known := target(page, audience):
                    note = for_audience(event.note, audience)
                    found.append(Change(known, event.status, note, number, page.id not in seen))
                    seen.add(page.id)
        return found

    def neglected(self, sessions: int = 3, audience: str = GM) -> list[Neglected]:
        """Open threads and NPCs that the last so many sessions never mention, longest first."""
        with self._store.read() as db:
            numbers = db.exec(select(SessionRow.number).order_by(col(SessionRow.number))).all()
            current = self._campaign.sessions.current
            played = [n for n in numbers if current and n <= current.number]
            since = {number: len(played) - place for place, number in enumerate(played, 1)}
            last = {page: number for page, number, _ in self._campaign.links.appearances(audience)}
            pages = self._campaign.pages.find(audience, kind="npc", limit=None)
            pages += [each.page for each in self.find(audience) if each.page.kind != "npc"]
        found = (
            Neglected(
                page,
                last.get(page.id),
                since.get(last[page.id], 0) if page.id in last else len(played),
            )
            for page in pages
        )
        quiet = (each for each in found if each.sessions_ago >= sessions)
        return sorted(quiet, key=lambda each: (each.last is None, -each.sessions_ago))


def _known(query: Any, audience: str) -> Any:
    query = query.where(~col(PageRow.trashed))
    return query if audience == GM else query.where(~col(PageRow.secret))
