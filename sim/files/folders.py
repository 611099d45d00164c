"""Where the desktop keeps things: the platform's usual folders, or all under POCKETMINO_HOME."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("POCKETMINO_HOME") or platformdirs.user_data_dir("pocketmino", appauthor=False))


def keys_file() -> Path:
    folder = os.environ.get("POCKETMINO_HOME") or platformdirs.user_config_dir("pocketmino", appauthor=False)
    return Path(folder, "keys.toml")


def saves_file() -> Path:
    return data_folder() / "saves.bin"


def replay_folder() -> Path:
    return data_folder() / "replays"


def history_file() -> Path:
    return data_folder() / "history.sqlite3"
