"""The platforms that the owner has opened or closed. `src/setup/hermes/platforms.ts` reads the same records."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import Literal

from .profile import current_profile, setting

Choice = Literal["open", "closed"]
_CHOICES: tuple[Choice, ...] = ("open", "closed")

TERMINAL = "cli"
# These front ends take the terminal's toolsets.
_LIKE_TERMINAL = ("", "local", "tui", "desktop")


def platform_named(name: str) -> str:
    return TERMINAL if name.lower() in _LIKE_TERMINAL else name.lower()


def _record(choice: Choice) -> Path:
    """One name a line."""
    return current_profile().home / "node-search" / f"{choice}-platforms"


def _names_in(text: str) -> set[str]:
    return set(map(platform_named, text.replace(",", " ").split()))


def recorded(choice: Choice) -> set[str]:
    try:
        return _names_in(_record(choice).read_text(encoding="utf-8-sig", errors="replace"))
    except FileNotFoundError:
        return set()


def _write(choice: Choice, platforms: set[str]) -> None:
    """With none, deletes the record, and its folder if that is then empty."""
    record = _record(choice)
    if platforms:
        record.parent.mkdir(exist_ok=True)
        record.write_text("".join(f"{name}\n" for name in sorted(platforms)), encoding="utf-8")
        return
    record.unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        record.parent.rmdir()


def choose(platform: str, choice: Choice) -> None:
    for each in _CHOICES:
        _write(each, recorded(each) | {platform} if each == choice else recorded(each) - {platform})


def forget_choices() -> None:
    for each in _CHOICES:
        _write(each, set())


def is_opened(platform: str) -> bool:
    return platform in recorded("open") | _names_in(setting("NODE_SEARCH_OPEN_PLATFORMS") or "")
