"""A part of the app: an ipywidgets box that draws itself and answers what is done to it."""

import asyncio
import inspect
import logging
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from ipywidgets import Box, Widget
from pydantic import TypeAdapter, ValidationError

from campaign.desk.entry import players_post_length
from campaign.engine.models import fault
from campaign.errors import CampaignError, Malformed
from campaign.text.posts import POST_LENGTH
from campaign.text.wording import sentence
from widgets.prose import PanelReader
from widgets.surface import Surface

if TYPE_CHECKING:
    from campaign.core import Campaign
    from widgets.app import App

F = TypeVar("F", bound=Callable[..., Any])

LOCK = threading.RLock()
"""JupyterLab delivers clicks on a thread of their own, while cells run on another."""

NOT_PLACES = ("act", "change", "input", "stamp", "key", "submitted", "hotkey")
"""What comes with a click, and says nothing of where to go."""

READY_SECONDS = 1.0
"""How long the campaign's file stays open for the click that a press announces."""

_log = logging.getLogger("campaign")


@dataclass(frozen=True)
class Upload:
    """A file from the browser. From a chosen folder, `name` is a path with `/` between parts."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Binary:
    """An act's answer that has bytes to go with it."""

    value: Any
    data: bytes


def act(method: F) -> F:
    """Let the browser call this method; afterwards the app is redrawn.

    Arguments are converted to their annotated types, and an empty field is None where None is
    allowed. One named `stamp` gets the revision that the clicked surface was showing.
    A `CampaignError` is shown to the user.
    """
    vars(method)["redraws"] = True
    return method


def lookup(method: F) -> F:
    """Like `act`, for a method that answers the browser and changes nothing that is drawn."""
    vars(method)["redraws"] = False
    return method


class Pane(Box):
    """Subclasses make their surfaces with `surface`, set `children`, and draw in `refresh`.

    `refresh` runs inside a read of the campaign, after every act and every write.
    """

    def __init__(self, app: "App", *classes: str) -> None:
        super().__init__(_dom_classes=("cn-pane", *classes))
        self.app = app
        self._uploads: dict[str, bytearray] = {}

    @property
    def campaign(self) -> "Campaign":
        assert self.app.open_campaign is not None
        return self.app.open_campaign

    @property
    def reader(self) -> PanelReader:
        """Turns Markdown into HTML whose links and pictures work in a panel."""
        return PanelReader(self.campaign, self.app.audience)

    def surface(
        self, *classes: str, scripts: Sequence[Path] = (), styles: Sequence[Path] = ()
    ) -> Surface:
        scope = str(self.app.open_campaign.path) if self.app.open_campaign else ""
        surface = Surface(self.app.outbox.drawn, scripts, styles, scope=scope, _dom_classes=classes)
        surface.on_msg(self._receive)
        return surface

    def refresh(self) -> None:
        for child in self.children:
            if isinstance(child, Pane):
                child.refresh()

    def close(self) -> None:
        for child in self.children:
            dispose(child)
        if self.layout.comm:
            self.layout.close()
        super().close()

    def do(self, name: str, /, **data: Any) -> Any:
        """Run an act as a click would, but let errors through."""
        method = getattr(self, name, None)
        if not hasattr(method, "redraws"):
            raise Malformed("That cannot be done here.")
        assert method is not None
        with self.app.acting() if method.redraws else nullcontext():
            result = method(**_arguments(method.__func__, data))
            if (
                method.redraws
                and data.get("draft")
                and data.get("submitted")
                and self.app.open_campaign
            ):
                self.app.open_campaign.drafts[data["draft"]] = ""
            return result

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show any error to the user. Use it in the callbacks of plain ipywidgets."""
        with LOCK:
            try:
                yield
            except CampaignError as error:
                self.app.notify(str(error), "error")
            except Exception as error:
                _log.exception("A panel failed")
                self.app.notify(f"That failed, through a fault of ours: {error}", "error")

    def _receive(self, surface: Surface, message: Mapping[str, Any], buffers: list[Any]) -> None:
        reply, extra = {"id": message.get("id"), "ok": False}, list[bytes]()
        data = {**message.get("data", {}), "stamp": message.get("stamp")}
        with self.app.gathering():
            self.app.is_watched = True
            with self.guard():
                if buffers:
                    data["data"] = bytes(buffers[0])
                if "listed" in data:
                    data["files"] = self._uploaded(data["upload"], data["listed"])
                if message["act"] == "drawing":
                    value: Any = surface.drawing
                else:
                    value = self.do(message["act"], **data)
                if isinstance(value, Binary):
                    value, extra = value.value, [value.data]
                reply |= {"ok": True, "value": value}
            self.app.outbox.reply(surface, reply, extra)

    def _uploaded(self, upload: str, listed: Sequence[tuple[str, int]]) -> list[Upload]:
        whole, files, start = self._uploads.pop(upload, bytearray()), [], 0
        for name, size in listed:
            files.append(Upload(name, bytes(whole[start : start + size])))
            start += size
        return files

    # What every surface may ask for

    @act
    def go(self, tab: str, more: Mapping[str, Any]) -> None:
        """Open a tab. The element's other `data-` attributes say where in it."""
        self.app.visit(tab, **{k: v for k, v in more.items() if k not in NOT_PLACES})

    @act
    def open_page(self, id: int | None = None, name: str = "", heading: str = "") -> None:
        if id and (session := self.campaign.imports.session_for(id)) is not None:
            self.app.visit("sessions", session=session)
            return
        where = {"page": id, "heading": heading} if id else {"new": name}
        self.app.visit("pages", **where)

    @lookup
    def get_ready(self) -> None:
        """A button is down, and its click is about a tenth of a second away."""
        with ExitStack() as held:
            held.enter_context(self.campaign.store.connected(afresh=True))
            with self.campaign.store.read():
                pass
            asyncio.get_running_loop().call_later(READY_SECONDS, held.pop_all().close)

    @lookup
    def receive(self, upload: str, data: bytes) -> None:
        self._uploads.setdefault(upload, bytearray()).extend(data)

    @lookup
    def draft(self, box: str) -> str:
        return self.app.open_campaign.drafts[box] if self.app.open_campaign else ""

    @lookup
    def keep_draft(self, box: str, text: str) -> None:
        if self.app.open_campaign:
            self.app.open_campaign.drafts[box] = text

    @lookup
    def complete(self, typed: str) -> list[tuple[str, str]]:
        return self.campaign.pages.complete(typed, self.app.audience)

    @lookup
    def preview(self, text: str) -> str:
        with self.campaign.store.read():
            return str(self.reader.html(text))

    @lookup
    def post_length(self, text: str) -> tuple[int, int]:
        return players_post_length(text), POST_LENGTH

    @lookup
    def picture(self, id: str) -> Binary | None:
        found = self.reader.picture_for(id)
        return Binary(found.media_type, found.data) if found else None

    @act
    def attach(self, files: list[Upload]) -> str:
        add = self.campaign.attachments.add
        return "".join(f"{add(file.data, file.name).markdown}\n" for file in files)


def dispose(widget: Widget) -> None:
    """Close a widget with all that hangs from it. ipywidgets keeps whatever is left open."""
    if not isinstance(widget, Pane):
        for part in (
            *getattr(widget, "children", ()),
            *(getattr(widget, n, None) for n in ("layout", "style")),
        ):
            if isinstance(part, Widget):
                dispose(part)
    widget.close()


@cache
def _parameters(function: Callable[..., Any]) -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(function)
    names = list(inspect.signature(function).parameters)[1:]
    return {name: TypeAdapter(hints[name]) for name in names}


def _arguments(function: Callable[..., Any], sent: Mapping[str, Any]) -> dict[str, Any]:
    """What the method asks for, out of what was sent. One named `more` gets all the rest."""
    data = {
        re.sub("[A-Z]", lambda m: f"_{m[0].lower()}", key): value for key, value in sent.items()
    }
    parameters = _parameters(function)
    data["more"] = {key: value for key, value in data.items() if key not in parameters}
    arguments = {}
    for name in parameters.keys() & data.keys():
        for value in (None, "") if data[name] == "" else (data[name],):
            try:
                arguments[name] = parameters[name].validate_python(value)
                break
            except ValidationError as error:
                problem = fault(error.errors()[0])
        else:
            raise Malformed(sentence(f"{name.replace('_', ' ')}: {problem}"))
    return arguments
