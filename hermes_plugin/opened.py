"""The platforms to which the owner has opened the notes. `src/setup/hermes/platforms.ts` reads the same record."""

from __future__ import annotations

import contextlib
from pathlib import Path

from .profile import current_profile, setting


def _record() -> Path:
    """One name a line."""
    return current_profile().home / "node-search" / "open-platforms"


def _names_in(text: str) -> set[str]:
    return set(text.lower().replace(",", " ").split())


def recorded_platforms() -> set[str]:
    try:
        return _names_in(_record().read_text(encoding="utf-8-sig", errors="replace"))
    except FileNotFoundError:
        return set()


def record_platforms(platforms: set[str]) -> None:
    """With none, deletes the record, and its folder if that is then empty."""
    record = _record()
    if platforms:
        record.parent.mkdir(exist_ok=True)
        record.write_text("".join(f"{name}\n" for name in sorted(platforms)), encoding="utf-8")
        return
    record.unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        record.parent.rmdir()


def is_opened(platform: str) -> bool:
    return platform in recorded_platforms() | _names_in(setting("NODE_SEARCH_OPEN_PLATFORMS") or "")
