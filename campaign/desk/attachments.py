"""Pictures, kept inside the campaign's file."""

import hashlib
import os
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath

from sqlalchemy.orm import defer
from sqlmodel import col, select

from campaign import limits
from campaign.desk import notes
from campaign.errors import Malformed, NotFound, TooBig
from campaign.feature import Feature, Handle
from campaign.text.files import read_bytes, safe_file_name
from campaign.text.folding import name_key
from campaign.text.secrets import GM, PLAYERS, for_players
from campaign.text.wikilinks import PICTURE_SUFFIXES
from db.store import Transaction
from db.tables.writing import AttachmentRow

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF")
_UNLINKABLE = str.maketrans("[]#^|", "()   ")


class Attachment(Handle[AttachmentRow]):
    _table = AttachmentRow
    _noun = "picture"

    @property
    def name(self) -> str:
        return self._facts().name

    @property
    def media_type(self) -> str:
        return self._facts().media_type

    @property
    def digest(self) -> str:
        return self._facts().digest

    @property
    def pixels(self) -> tuple[int, int]:
        row = self._facts()
        return row.width, row.height

    @property
    def secret(self) -> bool:
        return self._facts().secret

    @property
    def data(self) -> bytes:
        with self._store.read() as db:
            return self._row(db).data

    @property
    def markdown(self) -> str:
        """What to write to show it."""
        return f"![[{self.name}]]"

    def set_secret(self, secret: bool) -> None:
        with self._store.write() as db:
            notes.set_secret(self._campaign, self._row(db), secret)

    def reveal(self) -> None:
        """Let players see it wherever public text shows it, and say so in the session's log."""
        with self._store.write():
            if self.secret:
                self.set_secret(False)
                notes.log(self._campaign, self._facts(), f"Revealed:\n\n{self.markdown}")

    def __repr__(self) -> str:
        return "<A secret picture>" if self.secret else f"<Picture {self.name!r}>"

    def _facts(self) -> AttachmentRow:
        """The row without its bytes."""
        with self._store.read() as db:
            row = db.get(AttachmentRow, self.id, options=[defer(AttachmentRow.data)])  # type: ignore[arg-type]
            return row or self._row(db)


class Attachments(Feature):
    def add(
        self,
        picture: bytes | str | os.PathLike[str],
        name: str | None = None,
        *,
        secret: bool = False,
    ) -> Attachment:
        """Store a picture given as bytes or a path. Another of the same name gets a number."""
        if not isinstance(picture, bytes | bytearray | memoryview):
            path = Path(picture).expanduser()
            _check_size(path.stat().st_size if path.is_file() else 0, path.name)
            picture, name = read_bytes(path), name or path.name
        data = bytes(picture)
        media_type, width, height = inspect(data, name or "The picture")
        digest = hashlib.sha256(data).hexdigest()
        stem, suffix = _file_name(name or "picture", media_type)
        with self._store.write() as db:
            for number in count(1):
                name = f"{stem}{suffix}" if number == 1 else f"{stem} {number}{suffix}"
                if (holder := self._named(db, name)) is None:
                    break
                if (holder.digest, holder.secret) == (digest, secret):
                    return holder
            assert name is not None
            row = AttachmentRow(
                key=name_key(name),
                name=name,
                digest=digest,
                media_type=media_type,
                width=width,
                height=height,
                size=len(data),
                secret=secret,
                data=data,
            )
            db.add(row)
            db.flush()
            return Attachment(self._campaign, row.id)

    def get(self, name: str, audience: str = PLAYERS) -> Attachment | None:
        """The picture that a link to this file name, in any folder, shows that audience."""
        with self._store.read() as db:
            base = PurePosixPath(name.replace("\\", "/")).name
            found = self._named(db, base) or self._named(db, "".join(_file_name(base, "")))
            return found if found and (audience == GM or not found.secret) else None

    def take(self, picture: object, *, secret: bool = False) -> Attachment:
        """An attachment, given as itself, its name, its bytes or a path to add."""
        if isinstance(picture, Attachment):
            return picture
        if isinstance(picture, str) and not Path(picture).expanduser().is_file():
            if found := self.get(picture, GM):
                return found
            raise NotFound(f"There is no picture “{picture}”.")
        if isinstance(picture, bytes | str | os.PathLike):
            return self.add(picture, secret=secret)
        raise Malformed("Give a picture as a path, as bytes, or as an attachment.")

    def find(self, audience: str = PLAYERS, limit: int = 100, offset: int = 0) -> list[Attachment]:
        """Newest first."""
        query = select(AttachmentRow.id).order_by(col(AttachmentRow.id).desc())
        query = query if audience == GM else query.filter_by(secret=False)
        with self._store.read() as db:
            return [
                Attachment(self._campaign, n) for n in db.exec(query.limit(limit).offset(offset))
            ]

    def _named(self, db: Transaction, name: str) -> Attachment | None:
        found = db.exec(select(AttachmentRow.id).filter_by(key=name_key(name))).first()
        return Attachment(self._campaign, found) if found else None


def inspect(data: bytes, name: str) -> tuple[str, int, int]:
    """A picture's media type, width and height, read from its header."""
    import warnings

    from PIL import Image

    _check_size(len(data), name)
    too_large = TooBig(f"{name} is over the limit of {limits.ATTACHMENT_PIXELS:,} pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=_FORMATS) as image,
        ):
            width, height = image.size
            # Cameras save JPEGs with previews inside, which Pillow calls MPO.
            media_type = f"image/{str(image.format).lower().replace('mpo', 'jpeg')}"
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Malformed(f"{name} is not a PNG, JPEG, GIF, WebP, BMP or AVIF picture.") from None
    if width * height > limits.ATTACHMENT_PIXELS:
        raise too_large
    return media_type, width, height


def _check_size(size: int, name: str) -> None:
    if size > limits.ATTACHMENT_BYTES:
        raise TooBig(f"{name} is over the limit of {limits.ATTACHMENT_BYTES // 1_000_000} MB.")


def _file_name(name: str, media_type: str) -> tuple[str, str]:
    """A stem and a suffix that are safe both as a file's name and inside a link."""
    path = PurePosixPath(for_players(name).replace("\\", "/") or "picture")
    has_suffix = path.suffix.lower() in PICTURE_SUFFIXES
    stem = safe_file_name((path.stem if has_suffix else path.name).translate(_UNLINKABLE))
    return stem, path.suffix if has_suffix else f".{media_type.removeprefix('image/')}"
