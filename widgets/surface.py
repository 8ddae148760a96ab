"""A widget that shows HTML or SVG drawn in Python, and reports what is done to it.

| attribute | on | does |
|---|---|---|
| `data-act="name"` | anything | a click calls the pane's `@act` method of that name |
| `data-act="name"` | a form, or its submit button | so does submitting, with the fields |
| `data-play="deal"` | anything, in a game | plays that typed move (as `data-seat`, if given) |
| `data-change`, `data-input` | a field or a form | acts on each change, or as the user types |
| `data-opened="name"` | a `details` | acts each time that it is opened |
| `data-upload="name"` | a file input | acts with `files`; `data-most` is the limit in bytes |
| `data-draft="box"` | a form | keeps what is typed until it is submitted; see `data-discard` |
| `data-sticky` | a field of such a form | keeps its value for the next time |
| `data-reset` | a form | empties it once it has been submitted |
| `data-fill='{"a": 1}'` | a button | sets a form's fields; an act may return `{"fill": ...}` too |
| `data-confirm="Sure?"` | a button | asks first |
| `data-key` | anything | identifies it from one drawing to the next |
| `data-board`, `data-nav` | a board, its pieces | arrow keys move between the pieces |
| `data-hotkey="u"` | a button | that key clicks it |
| `data-focus`, `data-show` | anything | takes the focus, or scrolls into view, on appearing |
| `data-follow` | a scrolling list | stays at its end as it grows |
| `data-picture` | an `img` | loads a stored picture: see `widgets.prose.picture_key` |

An element's other `data-` attributes become the method's keyword arguments. Scripts keep their
own state in `data-js-` attributes, which a redraw leaves alone.
"""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import traitlets
from anywidget import AnyWidget

from widgets.drawing import Abridger, Drawing, whole

STATIC = Path(__file__).with_name("static")

_SCRIPTS = ("hollow.js", "morph.js", "surface.js", "controls.js", "writing.js")


@cache
def bundle(*files: Path) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


class Surface(AnyWidget):
    """`scripts` are files that push onto `behaviours`; see `static/surface.js`.

    What it shows is no part of the widget's state, so a notebook can never save it. A view asks
    for it on appearing, and `on_drawn` passes changes on. `stamp` is the revision on show.
    """

    key = traitlets.Unicode().tag(sync=True)
    scope = traitlets.Unicode().tag(sync=True)
    # anywidget keeps one `_css` a class, and surfaces of this one class need different styles.
    sheets = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        on_drawn: Callable[["Surface"], None],
        scripts: Sequence[Path] = (),
        styles: Sequence[Path] = (),
        **traits: Any,
    ) -> None:
        self._esm = bundle(*(STATIC / name for name in _SCRIPTS), *scripts)
        self._on_drawn = on_drawn
        self.html = ""
        self.stamp: int | None = None
        self._serial = 0
        self._abridger = Abridger()
        sheets = {f"{file.parent.name}/{file.name}": bundle(file) for file in styles}
        super().__init__(key=uuid4().hex, sheets=sheets, **traits)

    def show(self, html: str, stamp: int | None = None) -> None:
        """Nothing is sent if nothing has changed, and only what differs is repainted."""
        if (html, stamp) != (self.html, self.stamp):
            self.html, self.stamp = str(html), stamp
            self._serial += 1
            self._on_drawn(self)

    @property
    def drawing(self) -> Drawing:
        return whole(self.html, self.stamp, self._serial)

    def take_changes(self) -> Drawing:
        """The drawing, for views that have the one last taken."""
        return self._abridger.abridged(self.html, self.stamp, self._serial)
