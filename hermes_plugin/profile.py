"""The Hermes profile that a call belongs to.

One process serves several profiles, so the home and the settings are read on every call and never at import.
"""

from __future__ import annotations

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

NAME = "node-search"
PLUGIN = Path(__file__).resolve().parent.parent

_SETTINGS = (
    "CONFIG",
    "ROOT",
    "ALLOWED_ROOTS",
    "ALLOW_ANY_PATH",
    "EXCLUDE",
    "EXCLUDE_PATTERNS",
    "CACHE",
    "TOOLS",
    "LANGUAGE",
)


class Profile(NamedTuple):
    """All that shapes a worker."""

    home: Path
    node: str | None
    settings: tuple[tuple[str, str], ...]


def hermes_module(name: str) -> ModuleType | None:
    """None only if the module does not exist. One that is broken must not send us to another profile's values."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name in (name, name.partition(".")[0]):
            return None
        raise


def setting(name: str) -> str | None:
    scope = hermes_module("agent.secret_scope")
    value = scope.get_secret(name) if scope else os.environ.get(name)
    return str(value) if value else None


def _usual_home() -> str:
    windows = os.path.join(os.environ.get("LOCALAPPDATA") or "~/AppData/Local", "hermes")
    return os.environ.get("HERMES_HOME") or (windows if sys.platform == "win32" else "~/.hermes")


def current_profile() -> Profile:
    constants = hermes_module("hermes_constants")
    home = constants.get_hermes_home() if constants else _usual_home()
    values = ((name, setting(name)) for name in (f"NODE_SEARCH_{suffix}" for suffix in _SETTINGS))
    settings = tuple((name, value) for name, value in values if value)
    return Profile(Path(home).expanduser().absolute(), setting("NODE_SEARCH_NODE"), settings)
