"""The command `hermes node-search remove`.

`hermes plugins remove` runs no code of a plugin, so it leaves setup's skill and our name in Hermes' settings, where
`hermes tools` no longer accepts it.
"""

from __future__ import annotations

import sys

from .choices import forget_choices
from .hermes_config import KNOWN, SAVED, load_config
from .profile import NAME, PLUGIN, current_profile
from .programs import run, run_hermes
from .worker import BridgeError, find_node

_SETUP = PLUGIN / "dist" / "cli.js"
# The parts of Hermes' config.yaml whose lists name plugins or their toolsets.
_SECTIONS = ("plugins", SAVED, KNOWN)


def _listings() -> list[str]:
    """Our name's places, as keys for `hermes config`. Last first, so that unsetting one moves no other."""
    config = load_config()
    return [
        f"{section}.{key}.{index}"
        for section in _SECTIONS
        for key, names in (config.get(section) or {}).items()
        if isinstance(names, list)
        for index in reversed(range(len(names)))
        if names[index] == NAME
    ]


def _undo_setup(profile_name: str) -> str:
    try:
        node = find_node(current_profile())
    except BridgeError as error:
        sys.exit(str(error))
    return run(node, str(_SETUP), "setup", "hermes", "--remove", "--yes", "--profile", profile_name)


def remove(profile_name: str) -> None:
    if (PLUGIN / "install.json").is_file():
        print(_undo_setup(profile_name), end="")
        return
    # Of a clone, setup takes back only the skill.
    if _SETUP.is_file():
        _undo_setup(profile_name)
    # The plugin goes first: while it is there, an unlisted toolset is on even where the owner had turned it off.
    run_hermes(profile_name, "plugins", "remove", NAME)
    forget_choices()
    for key in _listings():
        run_hermes(profile_name, "config", "unset", key)
    print(f"{NAME} is removed. Restart Hermes.")
