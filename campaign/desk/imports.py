"""Notes brought in from files."""

import re
from typing import TYPE_CHECKING

from sqlmodel import col, func, select

from campaign.desk.sessions import Session
from campaign.feature import Feature
from db.store import Transaction
from db.tables.sharing import ImportedFileRow
from db.tables.writing import EntryRow, PageRow

if TYPE_CHECKING:
    from campaign.importers.report import Report
    from campaign.importers.sources import Given

SESSION_KIND = "session"
IN_THE_JOURNAL = "*The text of this note is in the journal, under its session.*"
"""A session's note becomes an entry. It keeps a page with this text, for links to lead to."""

_KEY_PREFIX = "imported-session:"
_SESSION_KEY = re.compile(rf"{_KEY_PREFIX}([0-9]+):[0-9]+")

ONLY_LEADS_TO_A_SESSION = func.coalesce(col(PageRow.key), "").startswith(_KEY_PREFIX) & (
    col(PageRow.body) == IN_THE_JOURNAL
)
"""An SQL condition on pages."""


def session_key(session_id: int, page_id: int) -> str:
    """The key of the page that stands for a session's note."""
    return f"{_KEY_PREFIX}{session_id}:{page_id}"


def session_in(key: str | None) -> int | None:
    return int(found[1]) if (found := _SESSION_KEY.fullmatch(key or "")) else None


def text_with_tables(db: Transaction, page: PageRow) -> str:
    """Where a page's random tables are read from. Those of a session's note are the GM's."""
    if session_in(page.key) is None:
        return page.body
    noted = select(EntryRow.text).join(ImportedFileRow).where(ImportedFileRow.page_id == page.id)
    quoted = (db.exec(noted).first() or "").replace("\n", "\n> ")
    return f"{page.body}\n\n> [!gm]\n> {quoted}"


class Imports(Feature):
    """`source` is the path of a folder, a zip, a Markdown file or an archive."""

    def preview(self, source: "Given", *, public: bool = False) -> "Report":
        """The report that `run` would give. Nothing is changed."""
        from campaign.importers import running

        return running.preview(self._campaign, source, public)

    def run(self, source: "Given", *, public: bool = False) -> "Report":
        """Back the campaign up, then import all or nothing.

        Notes are for the GM alone unless they are marked as published, or `public` is given.
        An archive can only fill a campaign that is still empty.
        """
        from campaign.importers import running

        return running.run(self._campaign, source, public)

    def session_for(self, page_id: int) -> int | None:
        """The number of the session whose note the page stands for, if it does."""
        with self._store.read() as db:
            row = db.get(PageRow, page_id)
            session_id = session_in(row.key) if row else None
            return Session(self._campaign, session_id).number if session_id else None
