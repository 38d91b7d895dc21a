"""What the plugin gives to Hermes: the tools, `/journal`, the command `hermes node-search`, a skill and the hooks."""

from __future__ import annotations

import asyncio
import json
import logging
import re
from collections.abc import Awaitable
from functools import partial
from typing import Any

from .command import add_arguments, run_command
from .file_tools import block_excluded, drop_excluded
from .listing import unlist_at_exit
from .platforms import note_platform, note_subagent, note_turn, require_open, toolset
from .profile import NAME, PLUGIN, current_profile, setting
from .worker import UNBUILT, BridgeError, ask, stop_workers, warm_up

_TOOLS_FILE = PLUGIN / "dist" / "hermes-tools.json"
_SKILL_FILE = PLUGIN / "dist" / "hermes-skill" / "SKILL.md"


def _run_tool(tool: str, args: object = None, **context: object) -> str:
    """The tool's answer, or the JSON of a failure. Never raises."""
    conversation = str(context.get("session_id") or context.get("task_id") or "")
    try:
        require_open(context)
        return ask(kind="tool", tool=tool, args=args, conversation=conversation)
    except BridgeError as error:
        failure = {"success": False, "code": error.code, "error": str(error), "results": []}
        return json.dumps(failure, separators=(",", ":"))


def _is_offered(tool: str) -> bool:
    try:
        chosen = setting("NODE_SEARCH_TOOLS") or ""
    except Exception:  # noqa: BLE001 - The tool stays in sight, and calling it shows the error.
        return True
    names = {name.strip().removeprefix("vault_") for name in chosen.lower().split(",")} - {""}
    return not names or "all" in names or tool in names


def _journal_text(words: str) -> str:
    try:
        require_open({}, is_command=True)
        return ask(kind="journal", words=words or "")
    except BridgeError as error:
        return str(error)


def _journal(words: str = "") -> str | Awaitable[str]:
    """The gateway calls this on its event loop, which must go on serving other chats while the notes are indexed."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return _journal_text(words)
    return asyncio.to_thread(_journal_text, words)


def _begin_turn(**context: object) -> dict[str, str] | None:
    """Hermes' hook `pre_llm_call`. It runs before each turn, so a conversation that is resumed is prepared for too."""
    note_turn(context)
    try:
        require_open(context, is_command=True)
    except BridgeError:
        return None
    warm_up()
    return _introduction()


def _introduction() -> dict[str, str] | None:
    """Hermes does not list a plugin's skill, so without setup's skill this names it."""
    tool = next((name for name in ("vault_search", "node_search") if _is_offered(name.removeprefix("vault_"))), None)
    if not tool or (current_profile().home / "skills" / "node-search" / "SKILL.md").is_file():
        return None
    return {
        "context": f"[node-search] For the user's notes or Obsidian vault, use {tool} before search_files or the "
        "obsidian skill. If it is not among your tools, call it through tool_call. "
        'skill_view("node-search:usage") tells of the other tools.'
    }


def _schemas() -> list[dict[str, Any]]:
    if _TOOLS_FILE.is_file():
        return list(json.loads(_TOOLS_FILE.read_text(encoding="utf-8")))
    # An unbuilt clone still registers its tools, so that whoever calls one learns what to run.
    logging.getLogger(__name__).warning(UNBUILT)
    manifest = (PLUGIN / "plugin.yaml").read_text(encoding="utf-8")
    names = re.findall(r"^ +- (node_search|vault_\w+)\s*$", manifest, re.MULTILINE)
    parameters = {"type": "object", "properties": {}}
    return [{"name": name, "description": UNBUILT, "parameters": parameters} for name in names]


def register(ctx: Any) -> None:
    """Hermes' entry point. Starts nothing."""
    own_toolset = toolset()
    for schema in _schemas():
        tool = schema["name"].removeprefix("vault_")
        ctx.register_tool(
            name=schema["name"],
            toolset=own_toolset,
            schema=schema,
            handler=partial(_run_tool, tool),
            check_fn=partial(_is_offered, tool),
            description=schema["description"],
            emoji="\N{LEFT-POINTING MAGNIFYING GLASS}",
        )
    ctx.register_command("journal", _journal, description="Search your journal, with citations", args_hint="[words]")
    purpose = "Open or close the notes to a platform, or remove the plugin"
    ctx.register_cli_command(NAME, purpose, add_arguments, partial(run_command, ctx))
    ctx.register_hook("pre_gateway_dispatch", note_platform)
    ctx.register_hook("pre_tool_call", block_excluded)
    ctx.register_hook("transform_tool_result", drop_excluded)
    if _SKILL_FILE.is_file():
        ctx.register_skill("usage", _SKILL_FILE)
        ctx.register_hook("pre_llm_call", _begin_turn)
        ctx.register_hook("subagent_start", note_subagent)
    unlist_at_exit()
    if on_unload := getattr(ctx, "on_unload", None):
        on_unload(stop_workers)
