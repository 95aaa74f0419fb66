#!/usr/bin/env python3
"""Measures the release app under Xvfb: start, memory, rest, frame rate and size.

Usage: tools/benchmark.py [BINARY]. Needs Xvfb, xev, xdotool and Debian's aisleriot.
"""

import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from desk import Running, display, launch, put, release_binary, sample, wait_for, xdotool

AISLERIOT = "/usr/games/sol"
RENDERERS = ["software", "femtovg"]
STARTS = 7
PHONE = [360, 640]
REST_SECONDS = 5
# From a key to the first frame of what it starts, with time to spare.
HEAD_START = 0.15
# From Durak's first page to a deal.
DEAL_KEYS = ["Tab", "Tab", "Tab", "Return"]


def environment(data: Path, renderer: str) -> dict[str, str]:
    return {"PARLOR_DATA_DIR": str(data), "SLINT_BACKEND": f"winit-{renderer}"}


def fill(data: Path) -> None:
    """A thousand finished games, a hundred boards, and a game of each kind in progress."""
    game, board = sample("durak/past-game.json"), sample("quiz/board.json")
    for number in range(1000):
        game["notes"]["id"] = f"2026-01-01-000000-{number:06}"
        put(data / "durak" / "games" / f"{game['notes']['id']}.json", game)
    for number in range(100):
        put(data / "quiz" / "boards" / f"{number}.json", board)
    for name in ["dreidel/game-1.json", "durak/game.json", "quiz/game.json"]:
        put(data / name.split("/")[0] / "game.json", sample(name))


def starts(programs: dict[str, tuple[list[str], dict[str, str]]]) -> None:
    """Starts each program twice on its own display, since GTK loads OpenGL only the first time.

    The programs take turns, so that they share whatever else the machine is doing.
    """
    runs: dict[str, list[tuple[float, float]]] = {}
    for _ in range(STARTS):
        for name, (command, variables) in programs.items():
            with display():
                for which in ["first", "second"]:
                    with launch(command, variables) as app:
                        time.sleep(1)
                        figure = (app.seconds_to_window, app.megabytes())
                    runs.setdefault(f"{name}, {which} start", []).append(figure)
    for name, figures in runs.items():
        seconds, megabytes = (statistics.median(column) for column in zip(*figures, strict=True))
        print(f"{name}: {seconds:.3f} s to the window, {megabytes:.1f} MB")


@contextmanager
def counting_frames(
    parlor: Path, room: str, data: Path, renderer: str
) -> Iterator[tuple[Running, Path]]:
    """Runs a room at phone size, with Slint logging its frame rate once a second."""
    put(data / "settings.json", {"version": 1, "window": PHONE, "sound": False})
    variables = environment(data, renderer) | {"SLINT_DEBUG_PERFORMANCE": "refresh_lazy,console"}
    log = data / "frames.log"
    with log.open("wb") as file, launch([str(parlor), room], variables, file) as app:
        time.sleep(3)
        yield app, log


def frame_rates(log: Path) -> list[int]:
    return [int(rate) for rate in re.findall(r"frames per second: (\d+)", log.read_text())]


def at_rest(parlor: Path, data: Path, renderer: str) -> None:
    put(data / "durak" / "game.json", sample("durak/game.json"))
    dreidel = sample("dreidel/game-1.json")
    dreidel["record"]["setup"]["ending"] = "last_token"
    dreidel["record"]["actions"] = []
    put(data / "dreidel" / "game.json", dreidel)
    for room in ["dreidel", "durak"]:
        with counting_frames(parlor, room, data, renderer) as (app, log):
            seconds, cpu = len(frame_rates(log)), app.cpu_seconds()
            time.sleep(REST_SECONDS)
            frames, cpu = sum(frame_rates(log)[seconds:]), app.cpu_seconds() - cpu
        print(
            f"{renderer}, {room} at rest for {REST_SECONDS} s: {frames} frames, {cpu:.2f} s of CPU"
        )


def in_motion(parlor: Path, data: Path, renderer: str) -> None:
    """Reports each animation's busiest second, since those at its ends are partly still."""
    dreidel = sample("dreidel/game-1.json")
    dreidel["notes"]["real_top"] = False
    put(data / "dreidel" / "game.json", dreidel)
    with counting_frames(parlor, "dreidel", data, renderer) as (_, log):
        print(f"{renderer}, the spin: {busiest_seconds(log, ['space'])} frames a second")
    (data / "durak" / "game.json").unlink()
    with counting_frames(parlor, "durak", data, renderer) as (_, log):
        print(f"{renderer}, the deal: {busiest_seconds(log, DEAL_KEYS)} frames a second")


def busiest_seconds(log: Path, keys: Sequence[str]) -> int:
    """Times the last key so that even a short animation fills one of Slint's counted seconds."""
    for key in keys[:-1]:
        xdotool("key", key)
    seconds = len(frame_rates(log)) + 1
    wait_for(lambda: len(frame_rates(log)) >= seconds)
    time.sleep(1 - HEAD_START)
    xdotool("key", keys[-1])
    time.sleep(4)
    return max(frame_rates(log)[seconds:])


def main() -> None:
    parlor = release_binary(sys.argv[1:])
    print(f"binary: {parlor.stat().st_size / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory() as folder:
        empty, full, home = (Path(folder) / name for name in ["empty", "full", "home"])
        fill(full)
        home.mkdir()
        app = [str(parlor)]
        starts(
            {"Aisleriot": ([AISLERIOT], {"HOME": str(home)})}
            | {renderer: (app, environment(empty, renderer)) for renderer in RENDERERS}
            | {"software, full data folder": (app, environment(full, "software"))}
        )
        for renderer in RENDERERS:
            with display():
                at_rest(parlor, Path(folder) / renderer, renderer)
                in_motion(parlor, Path(folder) / renderer, renderer)


if __name__ == "__main__":
    main()
