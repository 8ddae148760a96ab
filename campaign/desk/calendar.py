"""The campaign's in-world calendar: today, coming events, and a timeline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmodel import col, func, select

from campaign.desk import notes
from campaign.desk.dates import Shape, WorldDate
from campaign.desk.sessions import heading
from campaign.engine.models import build
from campaign.engine.records import TimePassed
from campaign.errors import NotFound
from campaign.feature import Feature
from campaign.limits import checked_name, checked_number
from campaign.text.secrets import GM, PLAYERS, for_audience
from campaign.text.wording import escape
from db.store import Transaction
from db.tables.core import SessionRow
from db.tables.desk import CalendarEventRow
from db.tables.play import ProgressRow

MOST_DAYS = 100_000_000
FIRST_YEAR = 1000

_SHAPE, _DAY = "calendar", "calendar day"


@dataclass(frozen=True)
class Happening:
    """An event or, if it has a `session` number, a session, on its date."""

    date: WorldDate
    title: str
    id: int | None = None
    session: int | None = None
    yearly: bool = False
    secret: bool = False

    def __repr__(self) -> str:
        title = "" if self.secret else for_audience(self.title, PLAYERS)
        return f"<{title}: {self.date}>" if title else "<A secret event>"


class Calendar(Feature):
    """Gregorian until `configure` says otherwise. Games move it on too, and undo moves it back."""

    @property
    def shape(self) -> Shape:
        with self._store.read() as db:
            stored = db.setting(_SHAPE)
        return Shape.model_validate(stored) if stored else Shape()

    @property
    def is_set(self) -> bool:
        """Whether the campaign has begun to keep time."""
        with self._store.read() as db:
            return db.setting(_DAY) is not None or _days_played(db) != 0

    @property
    def today(self) -> WorldDate:
        with self._store.read() as db:
            shape = self.shape
            return shape.date(db.setting(_DAY, shape.ordinal(FIRST_YEAR, 1, 1)) + _days_played(db))

    def date(self, when: WorldDate | str | int) -> WorldDate:
        """The date that some words, or an ordinal, stand for."""
        if isinstance(when, WorldDate | int):
            return self.shape.date(when if isinstance(when, int) else when.ordinal)
        return self.shape.parse(str(when), self.today.year)

    def set_today(self, when: WorldDate | str | int) -> WorldDate:
        with self._store.write() as db:
            db.set_setting(_DAY, self.date(when).ordinal - _days_played(db))
            return self.today

    def advance(self, days: int = 1) -> list[Happening]:
        """Move today on, or back. Gives the events that came due on the way."""
        days = checked_number(days, "The days to pass", -MOST_DAYS, MOST_DAYS)
        with self._store.write():
            start = self.today.ordinal
            self.set_today(start + days)
            return self.between(start + 1, start + days, GM)

    def configure(
        self,
        months: Mapping[str, int] | None = None,
        weekdays: Sequence[str] | None = None,
        *,
        leap_every: int | None = None,
        leap_month: int | None = None,
        era: str | None = None,
    ) -> None:
        """Change the calendar's shape. Dates keep their year, month and day, as far as they can."""
        with self._store.write() as db:
            old, today = self.shape, self.today
            fields = old.model_dump()
            if months is not None and list(dict(months).items()) != list(old.months.items()):
                fields |= {
                    "months": months,
                    "leap_every": 0,
                    "leap_month": 1,
                    "skips_centuries": False,
                }
            given = {
                "weekdays": weekdays,
                "leap_every": leap_every,
                "leap_month": leap_month,
                "era": era,
            }
            fields |= {name: value for name, value in given.items() if value is not None}
            fields["skips_centuries"] &= fields["leap_every"] == 4
            new = build(Shape, fields)

            def converted(ordinal: int) -> int:
                date = old.date(ordinal)
                return new.nearest(date.year, date.month, date.day)

            for event in db.exec(select(CalendarEventRow)).all():
                event.day = converted(event.day)
            for session in db.exec(select(SessionRow)).all():
                if session.world_day is not None:
                    session.world_day = converted(session.world_day)
            db.set_setting(_SHAPE, new.model_dump(mode="json"))
            self.set_today(converted(today.ordinal))

    def add_event(
        self, title: str, when: WorldDate | str, *, yearly: bool = False, secret: bool = False
    ) -> Happening:
        """Put an event on the calendar. The same title on the same day is the same event."""
        title = checked_name(title, "An event's title")
        with self._store.write() as db:
            date = self.date(when)
            same = select(CalendarEventRow).filter_by(title=title, day=date.ordinal)
            row = db.exec(same).first() or CalendarEventRow(title=title, day=date.ordinal)
            row.yearly, row.secret = yearly, secret
            db.add(row)
            db.flush()
            if secret:
                notes.hide(self._campaign, row)
            return Happening(date, title, row.id, None, yearly, secret)

    def reveal_event(self, event: Happening | int) -> None:
        """Show it to the players, and say so in the session's log."""
        with self._store.write() as db:
            row = _event(db, event)
            was_secret, row.secret = row.secret, False
            for shown in _happening(row, self.date(row.day), PLAYERS) if was_secret else ():
                line = f"Revealed: {escape(shown.title)}, on {escape(str(shown.date))}."
                notes.log(self._campaign, row, line)

    def remove_event(self, event: Happening | int) -> None:
        with self._store.write() as db:
            db.delete(_event(db, event))

    def upcoming(self, days: int = 30, audience: str = PLAYERS) -> list[Happening]:
        """Events from today on, soonest first."""
        today = self.today.ordinal
        return self.between(today, today + days, audience)

    def between(self, first: int, last: int, audience: str = PLAYERS) -> list[Happening]:
        """Events between two ordinals. A yearly one is given once, on its first return."""
        with self._store.read() as db:
            shape, found = self.shape, []
            inside = col(CalendarEventRow.day).between(first, last) | col(CalendarEventRow.yearly)
            for row in db.exec(select(CalendarEventRow).where(inside)):
                day, began = row.day, shape.date(row.day)
                year = max(began.year, shape.date(first).year)
                while row.yearly and day < first:
                    day, year = shape.nearest(year, began.month, began.day), year + 1
                if first <= day <= last:
                    found += _happening(row, shape.date(day), audience)
        return sorted(found, key=lambda each: each.date)

    def timeline(self, audience: str = PLAYERS) -> list[Happening]:
        """Every event and dated session, earliest first."""
        with self._store.read() as db:
            shape = self.shape
            found = [
                Happening(shape.date(row.world_day), heading(row, audience), session=row.number)
                for row in db.exec(select(SessionRow).order_by(col(SessionRow.number)))
                if row.world_day is not None
            ]
            for event in db.exec(select(CalendarEventRow)):
                found += _happening(event, shape.date(event.day), audience)
        return sorted(found, key=lambda each: each.date)

    def __repr__(self) -> str:
        return f"<Calendar: {self.today.weekday}, {self.today}>"


def _event(db: Transaction, event: Happening | int) -> CalendarEventRow:
    row = db.get(CalendarEventRow, event if isinstance(event, int) else event.id)
    if row is None:
        raise NotFound("That event is no longer there.")
    return row


def _happening(row: CalendarEventRow, date: WorldDate, audience: str) -> list[Happening]:
    title = for_audience(row.title, audience)
    if not title or (row.secret and audience != GM):
        return []
    return [Happening(date, title, row.id, None, row.yearly, row.secret)]


def _days_played(db: Transaction) -> int:
    passed = select(func.sum(ProgressRow.amount)).filter_by(kind=TimePassed.kind, active=True)
    return db.exec(passed).one() or 0
