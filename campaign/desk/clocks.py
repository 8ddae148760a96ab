"""Progress clocks: circles that fill, a segment at a time."""

from dataclasses import dataclass

from sqlmodel import col, select

from campaign.desk import notes
from campaign.errors import NotFound, near_miss
from campaign.feature import Feature, Handle
from campaign.limits import checked_name, checked_number
from campaign.text.folding import name_key
from campaign.text.secrets import GM, PLAYERS, for_audience
from campaign.text.wording import escape
from db.tables.core import SessionRow
from db.tables.desk import ClockRow, ClockTickRow

MOST_SEGMENTS = 24


@dataclass(frozen=True)
class Face:
    """A clock as one audience sees it."""

    id: int
    name: str
    segments: int
    filled: int
    secret: bool
    revision: int

    @property
    def is_near_full(self) -> bool:
        """One segment from full, or three quarters of the way there."""
        left = self.segments - self.filled
        return self.filled > 0 and 0 < left <= max(1, self.segments / 4)

    def __str__(self) -> str:
        return f"{self.name}: {self.filled} of {self.segments}"


class Clock(Handle[ClockRow]):
    _table = ClockRow
    _noun = "clock"

    @property
    def name(self) -> str:
        return self._row().name

    @property
    def segments(self) -> int:
        return self._row().segments

    @property
    def filled(self) -> int:
        return self._row().filled

    @property
    def secret(self) -> bool:
        return self._row().secret

    def tick(self, segments: int = 1, *, revision: int | None = None) -> "Clock":
        """Fill segments or, if negative, empty them. It stops at empty and at full."""
        segments = checked_number(segments, "The segments to fill", -1000, 1000)
        with self._store.write() as db:
            row = self._row(db, revision)
            return self.set(max(0, min(row.segments, row.filled + segments)))

    def set(self, filled: int, *, revision: int | None = None) -> "Clock":
        with self._store.write() as db:
            row = self._row(db, revision)
            filled = checked_number(filled, "The segments filled", 0, row.segments)
            if filled != row.filled:
                row.filled, row.revision = filled, db.revision
                self._log("Clock full" if filled == row.segments else "Clock")
        return self

    def rename(self, name: str) -> "Clock":
        with self._store.write() as db:
            row = self._row(db)
            row.name, row.revision = checked_name(name, "A clock's name"), db.revision
        return self

    def set_secret(self, secret: bool = True) -> "Clock":
        with self._store.write() as db:
            row = self._row(db)
            if secret and not row.secret:
                row.revision = db.revision
            notes.set_secret(self._campaign, row, secret)
        return self

    def reveal(self) -> "Clock":
        """Show it to the players, and say so in the session's log."""
        with self._store.write() as db:
            if self._row(db).secret:
                self.set_secret(False)._log("Clock revealed")
        return self

    def remove(self) -> None:
        """Take it off the desk. What the log says of it stays."""
        with self._store.write() as db:
            db.delete(self._row(db))

    def __repr__(self) -> str:
        face = _face(self._row(), PLAYERS)
        return f"<Clock {face}>" if face else "<A secret clock>"

    def _log(self, what: str) -> None:
        with self._store.write() as db:
            row, session_id = self._row(db), self._campaign.sessions.current_id()
            db.add(ClockTickRow(clock_id=row.id, session_id=session_id, filled=row.filled))
            public = _face(row, PLAYERS)
            name = escape(public.name if public else row.name)
            line = f"{what}: **{name}**, {row.filled} of {row.segments}."
            notes.log(self._campaign, row, line, secret=public is None)


class Clocks(Feature):
    def add(self, name: str, segments: int = 6, *, secret: bool = False) -> Clock:
        """Start a clock. If one has that name already, it takes these segments and secrecy."""
        name = checked_name(name, "A clock's name")
        segments = checked_number(segments, "A clock's segments", 2, MOST_SEGMENTS)
        with self._store.write() as db:
            if clock := self.get(name):
                row = clock._row(db)
                row.segments, row.filled = segments, min(row.filled, segments)
                return clock.set_secret(secret)
            db.add(
                row := ClockRow(name=name, segments=segments, secret=secret, revision=db.revision)
            )
            db.flush()
            clock = Clock(self._campaign, row.id)
            clock._log("Clock started")
            return clock

    def get(self, name: str | int) -> Clock | None:
        """By its name, or its id."""
        for face in self.find(GM):
            if face.id == name or (isinstance(name, str) and name_key(face.name) == name_key(name)):
                return Clock(self._campaign, face.id)
        return None

    def __getitem__(self, name: str | int) -> Clock:
        if (clock := self.get(name)) is None:
            hint = near_miss(str(name), (face.name for face in self.find()))
            raise NotFound(f"There is no clock “{name}”.{hint}")
        return clock

    def find(self, audience: str = PLAYERS, *, after_session: int | None = None) -> list[Face]:
        """Oldest first: as they stand, or as they stood at the end of a session."""
        with self._store.read() as db:
            rows = db.exec(select(ClockRow).order_by(col(ClockRow.id))).all()
            filled = {row.id: row.filled for row in rows}
            if after_session is not None:
                ticks = select(ClockTickRow.clock_id, ClockTickRow.filled).join(SessionRow)
                ticks = ticks.where(SessionRow.number <= after_session)
                filled = dict(
                    db.exec(ticks.order_by(col(SessionRow.number), col(ClockTickRow.id))).all()
                )
        faces = (_face(row, audience, filled[row.id]) for row in rows if row.id in filled)
        return [face for face in faces if face]


def _face(row: ClockRow, audience: str, filled: int | None = None) -> Face | None:
    name = for_audience(row.name, audience)
    if not name or (row.secret and audience != GM):
        return None
    filled = row.filled if filled is None else min(filled, row.segments)
    return Face(row.id, name, row.segments, filled, row.secret, row.revision)
