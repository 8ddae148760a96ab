"""One of a campaign's random tables."""

from typing import TYPE_CHECKING, Any

from sqlmodel import col, delete, insert, select, update

from campaign.desk import notes
from campaign.errors import Refused
from campaign.feature import Handle
from campaign.limits import checked_name
from campaign.tables.table import RandomTable, Result
from campaign.text.secrets import for_players
from campaign.text.wording import escape
from db.store import Transaction
from db.tables.desk import RandomResultRow, RandomTableRow
from db.tables.writing import PageRow

if TYPE_CHECKING:
    from campaign.desk.table_rolls import TableRoll


class Table(Handle[RandomTableRow]):
    """Its properties are the GM's own. Its display is the players' version."""

    _table = RandomTableRow
    _noun = "table"

    @property
    def name(self) -> str:
        return self._row().name

    @property
    def die(self) -> str:
        return self._row().die

    @property
    def page_id(self) -> int | None:
        """The page that it stands on. Its rows and secrecy are changed there."""
        return self._row().page_id

    @property
    def revision(self) -> int:
        return self._row().revision

    @property
    def secret(self) -> bool:
        with self._store.read() as db:
            row = self._row(db)
            hidden = select(col(PageRow.secret) | col(PageRow.trashed)).where(
                PageRow.id == row.page_id
            )
            return bool(row.secret or db.exec(hidden).first())

    @property
    def content(self) -> RandomTable:
        """Its die and rows as they stand."""
        with self._store.read() as db:
            row = self._row(db)
            columns = (RandomResultRow.low, RandomResultRow.high, RandomResultRow.text)
            found = db.exec(self._in_order(*columns, RandomResultRow.extra))
            return RandomTable(
                name=row.name,
                die=row.die,
                results=tuple(Result(a, b, text, tuple(extra)) for a, b, text, extra in found),
                columns=tuple(row.columns),
                aliases=tuple(row.aliases),
                secret=self.secret,
                no_repeats=row.no_repeats,
            )

    @property
    def text(self) -> str:
        """The table as Markdown, to change and give to `edit`."""
        from campaign.tables.markdown import written

        return written(self.content)

    @property
    def drawn(self) -> set[int]:
        """The places, from 0, of the rows that have been drawn and not put back."""
        with self._store.read() as db:
            flags = db.exec(self._in_order(RandomResultRow.drawn))
            return {place for place, is_drawn in enumerate(flags) if is_drawn}

    def roll(
        self, *, roll: int | None = None, secret: bool = False, seed: int | None = None
    ) -> "TableRoll":
        return self._campaign.tables.roll(self.id, roll=roll, secret=secret, seed=seed)

    def edit(self, text: str, *, revision: int | None = None) -> list[str]:
        """Replace its rows, and its name if the text has a heading. Gives the warnings."""
        from campaign.tables.reading import read_text

        first, *others = read_text(text)
        if others:
            raise Refused(f"That text has {len(others) + 1} tables. Add the others separately.")
        with self._store.write() as db:
            row = self._own_row(db, revision)
            if first.is_titled:
                self.rename(first.name)
            self._fill(db, first)
            notes.set_secret(self._campaign, row, row.secret or first.secret)
        return list(first.warnings)

    def rename(self, name: str) -> "Table":
        name = checked_name(name, "A table's name")
        with self._store.write() as db:
            row = self._own_row(db)
            if name != row.name and self._campaign.tables.is_taken(name, by_other_than=self.id):
                raise Refused(f"There is already a table called “{name}”.")
            row.name, row.revision = name, db.revision
        return self

    def set_secret(self, secret: bool = True) -> "Table":
        with self._store.write() as db:
            notes.set_secret(self._campaign, self._own_row(db), bool(secret))
        return self

    def reveal(self) -> "Table":
        """Show it to the players, and say so in the session's log. Secrets in its rows stay."""
        with self._store.write() as db:
            if (row := self._own_row(db)).secret:
                name = escape(for_players(self.set_secret(False).name))
                notes.log(self._campaign, row, f"Table revealed: **{name or 'unnamed'}**.")
        return self

    def set_no_repeats(self, no_repeats: bool = True) -> "Table":
        """Draw without replacement: each row comes up once, until `reset`."""
        with self._store.write() as db:
            self._row(db).no_repeats = bool(no_repeats)
            return self if no_repeats else self.reset()

    def reset(self) -> "Table":
        """Put back every row that has been drawn."""
        with self._store.write() as db:
            db.exec(update(RandomResultRow).filter_by(table_id=self.id).values(drawn=False))
        return self

    def remove(self) -> None:
        """Delete it. What the log says of it stays."""
        with self._store.write() as db:
            db.delete(self._own_row(db))

    def __repr__(self) -> str:
        return "<A secret table>" if self.secret else f"<Table {for_players(self.name)!r}>"

    def _repr_html_(self) -> str:
        return self.content._repr_html_()

    def _own_row(self, db: Transaction, revision: int | None = None) -> RandomTableRow:
        row = self._row(db, revision)
        if row.page_id is not None:
            raise Refused("This table stands on a page. Change it, or its secrecy, on that page.")
        return row

    def _in_order(self, *columns: Any) -> Any:
        mine = select(*columns).where(RandomResultRow.table_id == self.id)
        return mine.order_by(RandomResultRow.id)

    def _fill(self, db: Transaction, table: RandomTable) -> None:
        """Take another table's die and rows. Rows that were drawn, and are still there, stay so."""
        mine = {"table_id": self.id}
        drawn = set(db.exec(select(RandomResultRow.text).filter_by(**mine, drawn=True)))
        db.exec(delete(RandomResultRow).filter_by(**mine))
        rows = [{**mine, **vars(result), "drawn": result.text in drawn} for result in table.results]
        db.connection().execute(insert(RandomResultRow), rows)
        row = self._row(db)
        row.die, row.revision = table.die, db.revision
        row.columns, row.aliases = list(table.columns), list(table.aliases)

    def _mark_drawn(self, db: Transaction, places: set[int]) -> None:
        ids = db.exec(self._in_order(RandomResultRow.id)).all()
        chosen = col(RandomResultRow.id).in_([ids[place] for place in places])
        db.exec(update(RandomResultRow).where(chosen).values(drawn=True))
