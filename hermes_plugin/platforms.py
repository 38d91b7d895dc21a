"""Which of Hermes' platforms, such as the terminal, Discord or webhooks, may have the notes.

Hermes turns a plugin's toolset on for every platform, even one that it or the owner keeps from local files. It also
caches which tools are available across platforms, so the tools stay listed there, and each call is refused instead.

Any save of a platform's tools lists ours there too, so a listing is never taken for the owner's word.
"""

from __future__ import annotations

import contextlib
import json
from contextvars import ContextVar
from typing import Any

from .choices import TERMINAL, is_opened, platform_named, recorded
from .conversations import Context, recall, remember
from .hermes_config import KNOWN, SAVED, Config, load_config, saved_list
from .profile import NAME, PLUGIN, current_profile, hermes_module, setting
from .worker import BridgeError

_OWN_TOOLSET = "node-search"
_CRON = "cron"
_EVERY_PLATFORM = "*"

# The gateway runs a slash command before it sets the session's platform, so `note_platform` keeps it here.
_dispatched: ContextVar[str] = ContextVar("node_search_platform", default="")
_is_gateway = False


def note_platform(event: Any, **_context: object) -> None:
    """Hermes' hook `pre_gateway_dispatch`."""
    global _is_gateway
    _is_gateway = True
    _dispatched.set(str(event.source.platform.value))


def _session_platform() -> str:
    session = hermes_module("gateway.session_context")
    return str((session and session.get_session_env("HERMES_SESSION_PLATFORM")) or _dispatched.get())


def _named_platform(context: Context) -> str:
    return _session_platform() or recall(context)


def note_turn(context: Context) -> None:
    """Only the hook before a turn is told of a scheduled job. `HERMES_CRON_SESSION` stays set after one, so is no use."""
    remember(context, _CRON if context.get("platform") == _CRON else _named_platform(context))


def note_subagent(child_session_id: str = "", **context: object) -> None:
    """Hermes' hook `subagent_start`. A subagent has its parent's platform."""
    remember({"session_id": child_session_id}, _named_platform(context))


def _is_hermes_toolset(name: str) -> bool:
    known = json.loads((PLUGIN / "dist" / "hermes-toolsets.json").read_text(encoding="utf-8"))
    installed = getattr(hermes_module("toolsets"), "TOOLSETS", ())
    return name.lower() in known or name.lower().startswith(("hermes-", "mcp-")) or name in installed


def _chosen_toolset() -> str:
    return (setting("NODE_SEARCH_TOOLSET") or "").strip()


def toolset() -> str:
    """Never one of Hermes' own: with a plugin's tool in it, that whole toolset would be on for every platform."""
    with contextlib.suppress(Exception):  # A clone may be unbuilt, and Hermes may load it with no profile in use.
        if (chosen := _chosen_toolset()) and not _is_hermes_toolset(chosen):
            return chosen
    return _OWN_TOOLSET


def _setup_record() -> dict[str, Any] | None:
    """None for a clone, and for an install in one step."""
    try:
        return dict(json.loads((PLUGIN / "install.json").read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return None


def _was_in_file() -> bool:
    """Whether this install may once have had its tools in `file`, where turning that off turned them off."""
    if chosen := _chosen_toolset():
        if chosen == "file":
            return True
        if toolset() == chosen:
            return False
    record = _setup_record()
    return (PLUGIN / "src").is_dir() if record is None else bool(record.get("wasInFile"))


def _follows_file(platform: str) -> bool:
    """Whether turning `file` off closes the notes too. After setup, it does only where it was off already."""
    if _was_in_file():
        return True
    closed = (_setup_record() or {}).get("closedPlatforms", [_EVERY_PLATFORM])
    return platform != TERMINAL and (platform in closed or _EVERY_PLATFORM in closed)


def _tools_of(toolsets: list[str]) -> set[str]:
    module = hermes_module("toolsets")
    return {tool for name in toolsets for tool in module.resolve_toolset(name)} if module else set()


def _is_closed_by_hermes(platform: str) -> bool:
    default_tools = _tools_of([f"hermes-{platform.replace('_', '-')}"])
    return "webhook" in platform or (bool(default_tools) and "read_file" not in default_tools)


def _is_file_off(config: Config, platform: str) -> bool:
    saved = saved_list(config, SAVED, platform)
    is_off_everywhere = "file" in (saved_list(config, "agent", "disabled_toolsets") or [])
    return is_off_everywhere or (saved is not None and "read_file" not in _tools_of(saved))


def is_turned_off(config: Config, platform: str) -> bool:
    """Whether our toolset is off for this platform in particular."""
    is_known, is_listed = (toolset() in (saved_list(config, section, platform) or []) for section in (KNOWN, SAVED))
    return is_known and not is_listed


def _is_toolset_off(config: Config, platform: str) -> bool:
    return is_turned_off(config, platform) or toolset() in (saved_list(config, "agent", "disabled_toolsets") or [])


def _closure(config: Config, platform: str) -> str | None:
    """Why the notes are closed to the platform, if they are, whether our toolset is on there or not."""
    if platform in recorded("closed"):
        return f"The notes are closed to {platform} by the owner."
    if is_opened(platform):
        return None
    if _is_closed_by_hermes(platform):
        return f"The notes are closed to {platform}, which Hermes keeps from local files."
    if _is_file_off(config, platform) and _follows_file(platform):
        return f"The notes are closed to {platform}, where the file toolset is off."
    return None


def is_served(platform: str) -> bool:
    config = load_config()
    return not _closure(config, platform) and not _is_toolset_off(config, platform)


def _open_command(platform: str) -> str:
    """It names the profile, since `hermes profile use` may have chosen another."""
    home = current_profile().home
    return f"hermes --profile {home.name if home.parent.name == 'profiles' else 'default'} {NAME} open {platform}"


def _refusal(context: Context, *, is_command: bool) -> str | None:
    named = _named_platform(context)
    if _is_gateway and not named:
        return "Hermes did not say which platform this came from. Ask in words, in a new message."
    platform = platform_named(named)
    config = load_config()
    cause = _closure(config, platform)
    # Hermes gives a model a toolset that is off only where a job or `-t` names it, but runs a command regardless.
    if not cause and is_command and _is_toolset_off(config, platform):
        cause = f"The toolset {toolset()} is off for {platform}."
    return cause and f"{cause} The owner can run: {_open_command(platform)}"


def require_open(context: Context, *, is_command: bool = False) -> None:
    """Raises `BridgeError` unless the current platform may have the notes. `context` is what Hermes gave the caller."""
    try:
        refusal = _refusal(context, is_command=is_command)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise BridgeError("internal", f"node-search could not read Hermes' settings: {cause}") from error
    if refusal:
        raise BridgeError("denied", refusal)
