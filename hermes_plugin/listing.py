"""Keeps our toolset's name out of Hermes' saved lists, wherever it is on without being named.

Hermes lists the toolset with every save of a platform's tools, and warns of "Unknown toolsets" once the plugin is gone.
`hermes plugins remove` runs no code of a plugin, and no hook tells of a save, so each process that loads the plugin
looks at its exit. It changes no other line of config.yaml. Who gets the notes does not depend on it.
"""

from __future__ import annotations

import atexit
import contextlib
import importlib
import logging
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from .hermes_config import KNOWN, SAVED, Config, load_config, saved_list
from .platforms import toolset
from .profile import current_profile


def _unlisted(config: Config, section: str, platform: str) -> Config:
    names = saved_list(config, section, platform) or []
    if toolset() not in names:
        return config
    return {**config, section: {**config[section], platform: [name for name in names if name != toolset()]}}


def _is_listed_needlessly(config: Config, platform: str) -> bool:
    """Whether the platform lists our toolset, and Hermes gives it the same toolsets without that."""
    if toolset() not in (saved_list(config, SAVED, platform) or []):
        return False
    toolsets_of = importlib.import_module("hermes_cli.tools_config")._get_platform_tools
    unlisted = _unlisted(_unlisted(config, SAVED, platform), KNOWN, platform)
    return bool(toolsets_of(unlisted, platform) == toolsets_of(config, platform))


def _entries(text: str) -> list[re.Match[str]]:
    """Our name as Hermes writes it. In brackets, in quotes or with a comment, it is a person's."""
    return list(re.finditer(rf"^( *)- {re.escape(toolset())}(\r?\n)", text, re.MULTILINE))


def _without_entry(text: str, section: str, platform: str) -> str | None:
    """None unless the edit reads back as that one change. A list's only entry gives way to `[]`."""
    parse = importlib.import_module("yaml").safe_load
    settings = parse(text)
    wanted = _unlisted(settings, section, platform)
    if wanted == settings:
        return text
    for entry in _entries(text):
        filler = "" if wanted[section][platform] else entry.expand(r"\1  []\2")
        edited = text[: entry.start()] + filler + text[entry.end() :]
        with contextlib.suppress(Exception):  # The entry may be another list's, which this edit breaks.
            if parse(edited) == wanted:
                return edited
    return None


def _without_needless_entries(text: str) -> str:
    config = load_config()
    for platform in config.get(SAVED) or {}:
        # Both lists or neither: a toolset that is known and not saved is off.
        if _is_listed_needlessly(config, platform) and (half := _without_entry(text, SAVED, platform)):
            text = _without_entry(half, KNOWN, platform) or text
    return text


def _replace(file: Path, text: str) -> None:
    """In one step, and with the same mode and owner."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.write_bytes(text.encode())
        shutil.copymode(file, draft)
        if sys.platform != "win32":
            os.chown(draft, file.stat().st_uid, file.stat().st_gid)
        draft.replace(file)


def _home() -> Path | None:
    """Hermes may load a plugin, and may exit, with no profile in use."""
    with contextlib.suppress(Exception):
        return current_profile().home
    return None


def _unlist_everywhere(home: Path) -> None:
    try:
        file = (home / "config.yaml").resolve()
        if _home() != home or not os.access(file, os.W_OK):
            return
        text = file.read_bytes().decode()
        edited = _without_needless_entries(text)
        # Another process of Hermes may have saved meanwhile.
        if edited != text and file.read_bytes().decode() == text:
            _replace(file, edited)
    except Exception:
        logging.getLogger(__name__).warning("node-search left the tools as Hermes saved them.", exc_info=True)


def unlist_at_exit() -> None:
    if home := _home():
        atexit.register(_unlist_everywhere, home)
