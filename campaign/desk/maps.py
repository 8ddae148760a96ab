"""Maps: a picture, with pins that lead to pages."""

import math
from dataclasses import dataclass

from sqlmodel import col, select

from campaign.desk import notes
from campaign.desk.attachments import Attachment
from campaign.desk.links import Target, targets
from campaign.desk.page import Page
from campaign.errors import Malformed, NotFound, near_miss
from campaign.feature import Feature, Handle, id_of
from campaign.limits import checked_name
from campaign.text.folding import name_key
from campaign.text.secrets import GM, PLAYERS, for_audience
from campaign.text.wording import escape
from db.store import Transaction
from db.tables.desk import MapRow, PinRow
from db.tables.writing import AttachmentRow


@dataclass(frozen=True)
class Pin:
    """`x` and `y` run from 0 to 1, from the top left. Its label may be its page's name."""

    id: int
    x: float
    y: float
    label: str
    page: Target | None
    secret: bool


class Map(Handle[MapRow]):
    _table = MapRow
    _noun = "map"

    @property
    def name(self) -> str:
        return self._row().name

    @property
    def secret(self) -> bool:
        return self._row().secret

    @property
    def picture(self) -> Attachment:
        return Attachment(self._campaign, self._row().attachment_id)

    def name_for(self, audience: str = PLAYERS) -> str:
        """Nothing, if the map or its picture is secret from that audience."""
        is_hidden = audience != GM and (self.secret or self.picture.secret)
        return "" if is_hidden else for_audience(self.name, audience)

    def pins(self, audience: str = PLAYERS) -> list[Pin]:
        """For players, a pin to a secret page keeps its own label or, having none, is not there."""
        with self._store.read() as db:
            if not self.name_for(audience):
                return []
            rows = db.exec(select(PinRow).filter_by(map_id=self.id).order_by(col(PinRow.id))).all()
            pages = targets(db, [row.page_id for row in rows if row.page_id], audience)
        found = []
        for row in rows:
            page = pages.get(row.page_id or 0)
            label = for_audience(row.label, audience) or (page.name if page else "")
            if audience == GM or (label and not row.secret):
                found.append(Pin(row.id, row.x, row.y, label or "A pin", page, row.secret))
        return found

    def pin(
        self,
        x: float,
        y: float,
        page: Page | str | None = None,
        label: str = "",
        *,
        secret: bool = False,
    ) -> Pin:
        """Add a pin. One with the same page and label is moved instead."""
        label = checked_name(label, "A pin's label", required=page is None)
        with self._store.write() as db:
            page_id = id_of(self._campaign.page(page) if isinstance(page, str) else page)
            same = select(PinRow).filter_by(map_id=self.id, page_id=page_id, label=label)
            row = db.exec(same).first() or PinRow(
                map_id=self.id, page_id=page_id, label=label, x=0, y=0
            )
            row.x, row.y, row.secret = _share(x), _share(y), secret
            db.add(row)
            db.flush()
            if secret:
                notes.hide(self._campaign, row)
            return next(pin for pin in self.pins(GM) if pin.id == row.id)

    def move_pin(self, pin: Pin | int, x: float, y: float) -> None:
        with self._store.write() as db:
            row = self._pin(db, pin)
            row.x, row.y = _share(x), _share(y)

    def set_pin_secret(self, pin: Pin | int, secret: bool) -> None:
        """Revealing a pin is logged in the session."""
        with self._store.write() as db:
            row = self._pin(db, pin)
            was_secret, row.secret = row.secret, secret
            shown = [each for each in self.pins() if each.id == row.id]
            if secret:
                notes.hide(self._campaign, row)
            elif was_secret and shown:
                line = f"Revealed on {escape(self.name_for())}: {escape(shown[0].label)}."
                notes.log(self._campaign, row, line)

    def remove_pin(self, pin: Pin | int) -> None:
        with self._store.write() as db:
            db.delete(self._pin(db, pin))

    def rename(self, name: str) -> "Map":
        with self._store.write() as db:
            self._row(db).name = checked_name(name, "A map's name")
        return self

    def set_secret(self, secret: bool = True) -> "Map":
        """The map's picture follows it."""
        with self._store.write() as db:
            self._row(db).secret = secret
            self.picture.set_secret(secret)
            if secret:
                self._hide_notes(db)
        return self

    def reveal(self) -> "Map":
        """Show it to the players, and say so in the session's log. Secret pins stay secret."""
        with self._store.write() as db:
            if not self.name_for():
                self.set_secret(False)
                line = f"Revealed: the map of {escape(self.name_for())}."
                notes.log(self._campaign, self._row(db), line)
        return self

    def remove(self) -> None:
        """Take the map and its pins away. The picture and the pages stay."""
        with self._store.write() as db:
            db.delete(self._row(db))

    def __repr__(self) -> str:
        return f"<Map {name!r}>" if (name := self.name_for()) else "<A secret map>"

    def _hide_notes(self, db: Transaction) -> None:
        for row in (self._row(db), *db.exec(select(PinRow).filter_by(map_id=self.id)).all()):
            notes.hide(self._campaign, row)

    def _pin(self, db: Transaction, pin: Pin | int) -> PinRow:
        row = db.get(PinRow, id_of(pin))
        if row is None or row.map_id != self.id:
            raise NotFound("That pin is no longer there.")
        return row


class Maps(Feature):
    def add(self, name: str, picture: object, *, secret: bool = False) -> Map:
        """`picture` is a path, bytes or an attachment. A map of that name keeps its pins."""
        name = checked_name(name, "A map's name")
        with self._store.write() as db:
            attachment = self._campaign.attachments.take(picture, secret=secret)
            known = self.get(name)
            row = known._row(db) if known else MapRow(name=name, attachment_id=attachment.id)
            row.attachment_id, row.secret = attachment.id, secret
            db.add(row)
            db.flush()
            added = Map(self._campaign, row.id)
            if secret:
                added._hide_notes(db)
            return added

    def get(self, name: str | int) -> Map | None:
        """By its name, or its id."""
        for each in self.find(GM):
            if each.id == name or (isinstance(name, str) and name_key(each.name) == name_key(name)):
                return each
        return None

    def __getitem__(self, name: str | int) -> Map:
        if (found := self.get(name)) is None:
            hint = near_miss(str(name), (each.name_for() for each in self.find()))
            raise NotFound(f"There is no map “{name}”.{hint}")
        return found

    def find(self, audience: str = PLAYERS) -> list[Map]:
        query = select(MapRow.id, MapRow.name).join(AttachmentRow).order_by(col(MapRow.name))
        if audience != GM:
            query = query.where(~col(MapRow.secret), ~col(AttachmentRow.secret))
        with self._store.read() as db:
            return [
                Map(self._campaign, n) for n, name in db.exec(query) if for_audience(name, audience)
            ]


def _share(value: object) -> float:
    if not isinstance(value, int | float) or math.isnan(value) or not 0 <= value <= 1:
        raise Malformed("A pin's x and y run from 0 to 1, measured from the top left of the map.")
    return float(value)
