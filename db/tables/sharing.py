"""What goes out of a campaign, and what came in."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field

from db.base import Row, indexed, moment, points_to


class RecapRow(Row, table=True):
    """A recap as the user edited it. `basis` is the text of the recap that they began from."""

    __tablename__ = "recap"
    __table_args__ = indexed(Index(None, "scope", "audience", unique=True))
    scope: str
    audience: str
    text: str
    basis: str
    revision: int = 0
    updated_at: datetime = moment()


class ImportedFileRow(Row, table=True):
    """A file that was imported, so that a second import knows it.

    `digest` is the hash of the file then, and `written` that of the text made from it.
    """

    __tablename__ = "imported_file"
    source: str
    path: str = Field(index=True)
    digest: str
    written: str = ""
    page_id: int | None = points_to("page")
    entry_id: int | None = points_to("entry")
    attachment_id: int | None = points_to("attachment")
    imported_at: datetime = moment()
