"""A campaign's random tables."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from sqlmodel import col, select

from campaign.desk import notes
from campaign.desk.imports import text_with_tables
from campaign.desk.page import Page
from campaign.desk.table import Table
from campaign.errors import NotFound, near_miss
from campaign.feature import Feature, Identified, id_of
from campaign.limits import checked_name, checked_number
from campaign.tables.naming import called, key
from campaign.tables.table import RandomTable
from campaign.text.secrets import GM, PLAYERS, for_audience, for_players
from db.store import Transaction
from db.tables.desk import RandomTableRow
from db.tables.writing import PageRow

# The readers and the dice take a while to load, and most openings of a campaign need neither.
if TYPE_CHECKING:
    from campaign.desk.table_rolls import Draw, TableRoll

# A page can have a random table only if it names a die or has a column of rolls.
_MAY_HAVE_TABLE = re.compile(
    r"[dDwW](?:[\d%{]|[fF]\b)|\|[ *_]{0,40}(?i:roll|dic?e)|^(?i:roll|dic?e)\w{0,2} {0,40}\|",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Listed:
    """A table as a list shows it to one audience."""

    id: int
    name: str
    die: str
    secret: bool
    page_id: int | None
    aliases: Sequence[str]


@dataclass(frozen=True)
class Added:
    tables: list[Table]
    warnings: list[str]


class Tables(Feature):
    """`tables["Weather"]` is the campaign's own table of that name."""

    def add(
        self, text: str, *, name: str = "", secret: bool = False, replace: bool = False
    ) -> Added:
        """Add the tables in pasted text: a list, Markdown, CSV or Foundry's JSON.

        Adding the same again changes nothing. A different table whose name is taken gets a
        number after it, unless it is to `replace` the other.
        """
        from campaign.tables.reading import read_text

        return self._add(read_text(text), name, secret, replace)

    def load(
        self,
        file: str | os.PathLike[str],
        data: bytes | None = None,
        *,
        name: str = "",
        secret: bool = False,
        replace: bool = False,
    ) -> Added:
        """Like `add`, for a file, which may also be xlsx. Given `data`, `file` is only its name."""
        from campaign.tables.reading import read_file, read_path

        path = Path(file)
        found = read_path(path.expanduser()) if data is None else read_file(data, path.name)
        return self._add(found, name, secret, replace)

    def add_from_page(self, page: Page) -> list[str]:
        """Make the page's random tables rollable, in place of those it had. Gives the warnings."""
        row, found, warnings = page._row(), list[RandomTable](), list[str]()
        with self._store.read() as db:
            body = text_with_tables(db, row)
        if _MAY_HAVE_TABLE.search(body):
            from campaign.tables.reading import read_note

            found, warnings = read_note(body, row.name)
        mine = select(RandomTableRow).filter_by(page_id=page.id)
        with self._store.read() as db:
            if not found and db.exec(mine).first() is None:
                return warnings
        with self._store.write() as db:
            before = list(db.exec(mine))
            for table in found:
                same = next((each for each in before if each.name == table.name), None)
                if same is not None:
                    before.remove(same)
                self._store_table(db, table, same, page.id)
            for gone in before:
                db.delete(gone)
        return warnings

    def roll(
        self,
        name: str | int | RandomTable,
        *,
        roll: int | None = None,
        secret: bool = False,
        seed: int | None = None,
    ) -> "TableRoll":
        """Roll on one of the campaign's tables or a starter one, and log it.

        `roll` is what real dice came to.
        """
        if roll is not None:
            roll = checked_number(roll, "The roll", -(10**9), 10**9)
        with self._store.write():
            draw, table = self._draw(name, Random(seed))
            return draw.logged(table, roll, secret)

    def consult(self, name: str, generator: Random | None = None) -> str:
        """A result in Markdown, with nothing logged. A secret table's is marked as a secret."""
        from campaign.tables.secrecy import hidden

        with self._store.write():
            draw, table = self._draw(name, generator or Random())
            return hidden(draw.text(table)) if table.secret else draw.text(table)

    def get(self, name: str | int, *, near: int | None = None) -> Table | None:
        """By id, name or block id, or as `Page#Heading`. The tables of page `near` come first."""
        if isinstance(name, int):
            found = next(iter(self._listed(GM, RandomTableRow.id == name)), None)
        else:
            found = self._named(checked_name(name, "A table's name"), near)
        return Table(self._campaign, found.id) if found else None

    def __getitem__(self, name: str | int) -> Table:
        if (table := self.get(name)) is None:
            raise self._missing(name)
        return table

    def __iter__(self) -> Iterator[Table]:
        return (Table(self._campaign, each.id) for each in self._listed(GM))

    def find(
        self, audience: str = PLAYERS, *, words: str = "", limit: int = 100, offset: int = 0
    ) -> list[Listed]:
        """The campaign's tables that the audience may know of and whose names hold the words."""
        found = [each for each in self._listed(audience) if key(words) in key(each.name)]
        return sorted(found, key=lambda each: key(each.name))[offset : offset + limit]

    def of_page(self, page_id: Identified | int, audience: str = PLAYERS) -> list[Listed]:
        return self._listed(audience, RandomTableRow.page_id == id_of(page_id))

    @property
    def starter(self) -> list[RandomTable]:
        """The tables that every campaign has. One of its own with the same name comes first."""
        from campaign.tables.starter import starter_tables

        return starter_tables()

    def is_taken(self, name: str, *, by_other_than: int | None = None) -> bool:
        others = self._listed(GM, col(RandomTableRow.page_id).is_(None))
        return any(key(each.name) == key(name) and each.id != by_other_than for each in others)

    def _listed(self, audience: str, *where: Any) -> list[Listed]:
        table = RandomTableRow
        secret = col(table.secret) | col(PageRow.secret).is_(True)
        columns: Any = (table.id, table.name, table.die, secret, table.page_id, table.aliases)
        query = select(*columns).outerjoin(PageRow).where(col(PageRow.trashed).is_not(True), *where)
        with self._store.read() as db:
            found = [Listed(*row) for row in db.exec(query.order_by(table.id))]
        if audience == GM:
            return found
        public = (replace(e, name=for_audience(e.name, audience)) for e in found if not e.secret)
        return [each for each in public if each.name]

    def _named(self, name: str, near: int | None) -> Listed | None:
        everything = sorted(self._listed(GM), key=lambda each: each.page_id != near)
        name = name.removeprefix("[[").removesuffix("]]")
        if found := called(name.removeprefix("#"), everything):
            return found
        page_name, _, part = name.partition("#")
        page = self._campaign.pages.get(page_name)
        on_page = [each for each in everything if page and each.page_id == page.id]
        return called(part, on_page) if part else next(iter(on_page), None)

    def _draw(self, name: str | int | RandomTable, generator: Random) -> tuple["Draw", RandomTable]:
        from campaign.desk.table_rolls import Draw

        draw = Draw(self._campaign, generator)
        if isinstance(name, RandomTable):
            return draw, name
        if (table := draw.find(name)) is None:
            raise self._missing(name, *(each.name for each in self.starter))
        return draw, table

    def _missing(self, name: str | int, *more: str) -> NotFound:
        if isinstance(name, int):
            return NotFound("That table is no longer there.")
        hint = near_miss(name, [*(each.name for each in self._listed(PLAYERS)), *more])
        return NotFound(f"There is no table “{name}”.{hint}")

    def _add(self, found: list[RandomTable], name: str, secret: bool, replaces: bool) -> Added:
        name = checked_name(name, "A table's name", required=False)
        added = Added([], [])
        with self._store.write() as db:
            loose = db.exec(select(RandomTableRow).filter_by(page_id=None))
            taken = {key(row.name): row for row in loose}
            for table in found:
                wanted = (
                    (name if len(found) == 1 else f"{name}: {table.name}") if name else table.name
                )
                for free in (wanted if n == 1 else f"{wanted} {n}" for n in count(1)):
                    same = taken.get(key(free))
                    if same is None or replaces or self._holds(same, table):
                        break
                if same is None and free != wanted:
                    added.warnings.append(
                        f"“{for_players(wanted)}” is taken, so this table is “{for_players(free)}”."
                    )
                is_secret = bool(secret or table.secret or (same and same.secret))
                table = replace(table, name=free, secret=is_secret)
                added.tables.append(self._store_table(db, table, same, None))
                added.warnings.extend(table.warnings)
                taken[key(free)] = added.tables[-1]._row(db)
        return added

    def _holds(self, row: RandomTableRow, table: RandomTable) -> bool:
        return (
            row.die == table.die and Table(self._campaign, row.id).content.results == table.results
        )

    def _store_table(
        self, db: Transaction, table: RandomTable, row: RandomTableRow | None, page_id: int | None
    ) -> Table:
        if row is None:
            row = RandomTableRow(
                name=table.name, die=table.die, page_id=page_id, no_repeats=table.no_repeats
            )
            db.add(row)
            db.flush()
        notes.set_secret(self._campaign, row, table.secret)
        stored = Table(self._campaign, row.id)
        stored._fill(db, table)
        return stored
