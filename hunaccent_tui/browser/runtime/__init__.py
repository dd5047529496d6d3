"""The Python end of `worker.js`."""

import json
from importlib import import_module
from typing import Any

from core import HunaccentError


def answer(name: str, *arguments: Any) -> str | bytes:
    """Call "module.function" of hunaccent_tui.browser. All but bytes travel as JSON."""
    module, _, function = name.rpartition(".")
    values = [json.loads(it) if isinstance(it, str) else it.to_bytes() for it in arguments]
    try:
        result = getattr(import_module(f"hunaccent_tui.browser.{module}"), function)(*values)
    except HunaccentError as error:
        return json.dumps({"refusal": str(error)})
    return result if isinstance(result, bytes) else json.dumps({"result": result})
