"""Runs other programs for the command `hermes node-search`, which ends at the first that fails."""

from __future__ import annotations

import subprocess
import sys


def run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode != 0:
        sys.exit(f"Stopped, because this failed: {' '.join(command)}\n{done.stdout}{done.stderr}".strip())
    return done.stdout


def run_hermes(profile_name: str, *words: str) -> str:
    """Without the profile's name, Hermes would take the one of `hermes profile use`."""
    return run(sys.executable, "-m", "hermes_cli.main", "--profile", profile_name, *words)
