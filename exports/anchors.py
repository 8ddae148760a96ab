"""The anchors that GitHub gives a document's headings. There may be one for every page."""

import html
import re
import sqlite3
import unicodedata

_MARKUP = re.compile(r"\\(.)|\]\([^()]{0,999}+\)|</?\w{1,6} ?/?>|(?<![^\W_])_++|_++(?![^\W_])")
_NOT_IN_ANCHORS = re.compile(r"[^\w\- ]")
_SETUP = """
PRAGMA cache_size = -128;
PRAGMA journal_mode = OFF;
CREATE TABLE given (anchor TEXT PRIMARY KEY, repeats INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE TABLE page (id INTEGER PRIMARY KEY, anchor TEXT NOT NULL);
"""
_REPEAT = "UPDATE given SET repeats = repeats + 1 WHERE anchor = ?"


class Anchors:
    """Beyond 128 KB, they wait in a temporary file of SQLite's, which goes on closing."""

    def __init__(self) -> None:
        # An export that is given up may be cleared away by another thread.
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.executescript(_SETUP)

    def next(self, heading: str, page_id: int | None = None) -> str:
        """That of the next heading, if it has these words."""
        words = html.unescape(_MARKUP.sub(r"\1", heading.rstrip("# "))).lower()
        anchor = stem = _NOT_IN_ANCHORS.sub(_if_accent, words).replace(" ", "-")
        run = self._db.execute
        while not run("INSERT OR IGNORE INTO given (anchor) VALUES (?)", (anchor,)).rowcount:
            run(_REPEAT, (stem,))
            (repeats,) = run("SELECT repeats FROM given WHERE anchor = ?", (stem,)).fetchone()
            anchor = f"{stem}-{repeats}"
        if page_id is not None:
            run("INSERT OR REPLACE INTO page VALUES (?, ?)", (page_id, anchor))
        return anchor

    def of_page(self, page_id: int) -> str:
        found = self._db.execute("SELECT anchor FROM page WHERE id = ?", (page_id,)).fetchone()
        return str(found[0]) if found else ""

    def close(self) -> None:
        self._db.close()


def _if_accent(found: re.Match[str]) -> str:
    return found[0] if unicodedata.category(found[0]).startswith("M") else ""
