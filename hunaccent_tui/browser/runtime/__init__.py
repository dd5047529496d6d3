"""The Python end of `worker.js`."""

import json
import os
from importlib import import_module
from typing import Any

from core import toolkit


def answer(name: str, *arguments: Any) -> str | bytes:
    """Call "module.function" of hunaccent_tui.browser. All but bytes travel as JSON."""
    module, _, function = name.rpartition(".")
    values = [json.loads(it) if isinstance(it, str) else it.to_bytes() for it in arguments]
    try:
        result = getattr(import_module(f"hunaccent_tui.browser.{module}"), function)(*values)
    except toolkit.FAILURES as error:
        return json.dumps({"refusal": toolkit.describe(error)})
    return result if isinstance(result, bytes) else json.dumps({"result": result})


def use_language(code: str) -> None:
    """For core's errors and notices."""
    os.environ["LANGUAGE"] = code
    toolkit.language.cache_clear()
