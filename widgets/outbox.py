"""Gathers all that one act draws, so that it reaches the browser as one message and one paint."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ipywidgets import Widget

from widgets.drawing import Drawing
from widgets.surface import Surface

Send = Callable[[dict[str, Any], Sequence[bytes]], None]


class Outbox:
    """`send` goes through a widget that outlives every tab. `dispose` closes a retired one."""

    def __init__(self, send: Send, dispose: Callable[[Widget], None]) -> None:
        self._send = send
        self._dispose = dispose
        self._depth = 0
        self._drawn: dict[str, Surface] = {}
        self._retired: list[Widget] = []

    @contextmanager
    def gathering(self) -> Iterator[None]:
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth:
                self._flush()

    def drawn(self, surface: Surface) -> None:
        with self.gathering():
            self._drawn[surface.key] = surface

    def send_drawn(self) -> None:
        """Without waiting for the act to end, as a long one must to show its progress."""
        if self._drawn:
            self._send({"drawings": self._drawings()}, ())

    def retire(self, widget: Widget) -> None:
        """Close a widget once its replacement is on screen."""
        with self.gathering():
            self._retired.append(widget)

    def reply(self, surface: Surface, reply: dict[str, Any], buffers: Sequence[bytes]) -> None:
        """Answer a surface, with whatever was drawn. The act may have taken it off the screen."""
        if self._drawn or self._retired:
            self._send({"drawings": self._drawings(), "reply": reply}, buffers)
        else:
            surface.send({"reply": reply}, list(buffers))

    def _drawings(self) -> dict[str, Drawing]:
        drawn, self._drawn = self._drawn, {}
        return {key: surface.take_changes() for key, surface in drawn.items()}

    def _flush(self) -> None:
        self.send_drawn()
        while self._retired:
            self._dispose(self._retired.pop())
