"""The command `hermes node-search`."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from .hermes_config import KNOWN, load_config
from .opened import record_platforms, recorded_platforms
from .platforms import is_served, is_turned_off, toolset
from .programs import run_hermes
from .removal import remove


def _platform(word: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", word):
        raise ArgumentTypeError(f"{word!r} is not the name of one platform, such as discord")
    return word.lower()


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    purposes = {"open": "give a platform the notes", "close": "keep the notes from a platform"}
    for action, purpose in purposes.items():
        actions.add_parser(action, help=purpose).add_argument("platform", type=_platform, help="such as discord")
    actions.add_parser("remove", help="delete the plugin, and take it out of Hermes' settings")


def _open(profile_name: str, platform: str) -> None:
    was_served = is_served(platform)
    record_platforms(recorded_platforms() | {platform})
    if is_turned_off(load_config(), platform):
        run_hermes(profile_name, "tools", "enable", toolset(), "--platform", platform)
    if not is_served(platform):
        repair = f"Take it out of agent.disabled_toolsets and {KNOWN}.{platform} in Hermes' config.yaml."
        sys.exit(f"The toolset {toolset()} is still off for {platform}. {repair}")
    print(f"The notes are open to {platform}." + (" Nothing had closed them." if was_served else ""))


def _close(profile_name: str, platform: str) -> None:
    record_platforms(recorded_platforms() - {platform})
    said = run_hermes(profile_name, "tools", "disable", toolset(), "--platform", platform)
    # Hermes exits with 0 for a platform that it does not know.
    if is_served(platform):
        sys.exit(f"The notes are not closed to {platform}.\n{said}".strip())
    print(f"The notes are closed to {platform}.")


def run_command(ctx: Any, args: Namespace) -> None:
    if args.action == "remove":
        remove(ctx.profile_name)
    else:
        (_open if args.action == "open" else _close)(ctx.profile_name, args.platform)
