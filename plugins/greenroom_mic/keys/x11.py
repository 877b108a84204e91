"""X11, by its RECORD extension, which sees keys even while a game has grabbed the keyboard."""

import threading
from collections.abc import Callable, Collection
from typing import Any

from Xlib import XK, X, display, error
from Xlib.ext import record

from greenroom import UserError
from greenroom_mic.keys import OnKey, require_among

EVENT_BYTES = 32
#: For the keys that X does not call by their own name in title case.
KEYSYMS = {
    "ctrl": ["Control_L", "Control_R"],
    "shift": ["Shift_L", "Shift_R"],
    "alt": ["Alt_L", "Alt_R"],
    "cmd": ["Super_L", "Super_R"],
    "space": ["space"],
    "enter": ["Return"],
    "esc": ["Escape"],
}
#: Linux's codes for the keys that macro pads send. The usual layouts give them other names.
SPARE_CODES = {f"f{13 + n}": 191 + n for n in range(8)}
UNUSED_RANGES = {
    **dict.fromkeys(["core_requests", "core_replies", "delivered_events", "errors"], (0, 0)),
    **dict.fromkeys(["ext_requests", "ext_replies"], (0, 0, 0, 0)),
    **dict.fromkeys(["client_started", "client_died"], False),
}


def connect() -> Any:
    try:
        x = display.Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError) as failure:
        raise UserError(
            f"Global keys need an X display, and none can be opened ({failure}). "
            "Start Greenroom from a terminal on your desktop."
        ) from None
    if not x.has_extension("RECORD"):
        raise UserError("The X server shows no keys to other programs. Turn on its RECORD.")
    return x


def codes_of(key: str, x: Any) -> list[int]:
    """With several layouts a letter is on several keys, and the first layout's is meant."""
    codes = []
    for keysym in KEYSYMS.get(key, [key if len(key) == 1 else key.title()]):
        places = list(x.keysym_to_keycodes(XK.string_to_keysym(keysym)))
        codes += [code for code, level in places if level == places[0][1]]
    return codes or [code for name, code in SPARE_CODES.items() if name == key]


def watch(wanted: Collection[str], on_key: OnKey) -> Callable[[], bool]:
    x, started = connect(), threading.Event()
    names = {code: key for key in wanted for code in codes_of(key, x)}
    require_among(wanted, names.values())

    def receive(reply: Any) -> None:
        started.set()
        if reply.category == record.FromServer:
            for kind, code in zip(
                reply.data[::EVENT_BYTES], reply.data[1::EVENT_BYTES], strict=True
            ):
                if code in names:
                    on_key(names[code], kind == X.KeyPress)

    keys = UNUSED_RANGES | {"device_events": (X.KeyPress, X.KeyRelease)}
    context = x.record_create_context(0, [record.AllClients], [keys])
    thread = threading.Thread(target=x.record_enable_context, args=(context, receive), daemon=True)
    thread.start()
    started.wait()
    return thread.is_alive
