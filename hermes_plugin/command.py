"""The command `hermes node-search`."""

from __future__ import annotations

import difflib
import importlib
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from .choices import choose, platform_named, recorded
from .hermes_config import KNOWN, load_config
from .platforms import is_served, is_turned_off, toolset
from .programs import run_hermes
from .removal import remove


def _platform(word: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", word):
        raise ArgumentTypeError(f"{word!r} is not the name of one platform, such as discord")
    return platform_named(word)


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    purposes = {"open": "give a platform the notes", "close": "keep the notes from a platform"}
    for action, purpose in purposes.items():
        actions.add_parser(action, help=purpose).add_argument("platform", type=_platform, help="such as discord")
    actions.add_parser("remove", help="delete the plugin, and take it out of Hermes' settings")


def _require_known(platform: str) -> None:
    """Neither of Hermes' lists is whole: its menus have `cron` and the plugins' platforms, its gateway has `relay`."""
    in_menus = importlib.import_module("hermes_cli.platforms").get_all_platforms()
    in_gateway = (member.value for member in importlib.import_module("gateway.config").Platform)
    known = sorted({platform_named(name) for name in (*in_menus, *in_gateway)})
    if platform not in known:
        near = difflib.get_close_matches(platform, known, cutoff=0.75)
        hint = f"Did you mean {' or '.join(near)}?" if near else f"It has {', '.join(known)}."
        sys.exit(f"Hermes has no platform {platform}. {hint}")


def _open(profile_name: str, platform: str) -> None:
    _require_known(platform)
    was_served = is_served(platform)
    choose(platform, "open")
    if is_turned_off(load_config(), platform):
        run_hermes(profile_name, "tools", "enable", toolset(), "--platform", platform)
    if not is_served(platform):
        repair = f"Take it out of agent.disabled_toolsets and {KNOWN}.{platform} in Hermes' config.yaml."
        sys.exit(f"The toolset {toolset()} is still off for {platform}. {repair}")
    print(f"The notes are open to {platform}." + (" Nothing had closed them." if was_served else ""))


def _close(profile_name: str, platform: str) -> None:
    # The plugin that added an open platform may be gone.
    if platform not in recorded("open"):
        _require_known(platform)
    choose(platform, "closed")
    # This only hides the tools from the model. For a plugin's platform, Hermes does nothing and exits with 0.
    run_hermes(profile_name, "tools", "disable", toolset(), "--platform", platform)
    print(f"The notes are closed to {platform}.")


def run_command(ctx: Any, args: Namespace) -> None:
    if args.action == "remove":
        remove(ctx.profile_name)
    else:
        (_open if args.action == "open" else _close)(ctx.profile_name, args.platform)
