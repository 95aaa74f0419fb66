#!/usr/bin/env python3
"""Kills the real app at 200 random moments of play, and checks what each restart finds.

Usage: tools/kill.py [BINARY]. Needs Xvfb, xev and xdotool.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections import Counter
from pathlib import Path
from typing import Any

from desk import Json, display, launch, put, release_binary, sample, wait_for, xdotool

KILLS = 200
# The kill comes up to this many seconds after a key is sent: before, during or after its save.
LATEST_KILL = 0.03


def require(condition: bool, fault: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {fault}")


class Room(ABC):
    """One game, played by keyboard and observed through its save."""

    name: str

    def __init__(self, parlor: Path, data: Path, dice: random.Random) -> None:
        self.parlor, self.data, self.dice = parlor, data, dice
        self.save = data / self.name / "game.json"
        self.games = 0

    @abstractmethod
    def new_game(self) -> Json: ...

    @abstractmethod
    def wants_new_game(self) -> bool: ...

    @abstractmethod
    def keys(self) -> list[str]:
        """Keys that make at most one action of the player's."""

    def check(self) -> None:  # noqa: B027
        """Checks whatever else the room stores, after a restart."""

    def actions(self) -> list[Any]:
        """Fails on a half-written save, which no reader may ever see."""
        actions: list[Any] = json.loads(self.save.read_text())["record"]["actions"]
        return actions

    def act(self) -> None:
        """Plays until one more action is on disk."""
        before = len(self.actions())
        for _ in range(100):
            xdotool("key", *self.keys())
            if wait_for(lambda: len(self.actions()) > before, 0.25):
                return
        require(False, f"{self.name} takes no action after a restart")


class Dreidel(Room):
    name = "dreidel"

    def new_game(self) -> Json:
        game = sample("dreidel/game-1.json")
        game["record"]["setup"] |= {"tokens": 99, "ending": "last_token"}
        game["record"]["actions"] = []
        return game

    def wants_new_game(self) -> bool:
        return len(self.actions()) > 60

    def keys(self) -> list[str]:
        return [self.dice.choice("1234")]


class Quiz(Room):
    name = "quiz"

    def new_game(self) -> Json:
        return sample("quiz/game.json")

    def wants_new_game(self) -> bool:
        # The sample's five tiles take fifteen actions.
        return len(self.actions()) > 12

    def keys(self) -> list[str]:
        last = self.actions()[-1]
        return [self.dice.choice("123") if isinstance(last, dict) and "pick" in last else "Return"]


class Durak(Room):
    """Each game starts a few moves from its end, so that many kills fall near a result."""

    name = "durak"

    def new_game(self) -> Json:
        game = sample("durak/past-game.json")
        game["notes"] |= {"id": f"2026-01-01-000000-{self.games:06}", "undos": []}
        del game["record"]["actions"][-4:]
        return game

    def is_over(self) -> bool:
        """Asks parlor-cli, which lies beside the app."""
        record = json.loads(self.save.read_text())["record"]
        request = json.dumps(record["setup"] | {"moves": record["actions"], "level": "easy"})
        engine = [str(self.parlor.with_name("parlor-cli")), "durak", "engine"]
        return "over" in json.loads(subprocess.check_output(engine, input=request, text=True))

    def wants_new_game(self) -> bool:
        return self.is_over()

    def keys(self) -> list[str]:
        return self.dice.choice([["Right", "Return"]] * 3 + [["t"], ["d"]])

    def check(self) -> None:
        def is_right() -> bool:
            finished = self.games - (0 if self.is_over() else 1)
            file = self.data / "durak" / "statistics.json"
            counted = json.loads(file.read_text())["total"]["games"] if file.exists() else 0
            return finished == counted == len(list(self.data.glob("durak/games/*.json")))

        require(
            wait_for(is_right, 5), "the statistics or the archive miss a game, or have it twice"
        )


def one_kill(room: Room, environment: dict[str, str]) -> str:
    """Plays, kills, reopens, and says whether the last key had made it to the disk."""
    if not room.save.exists() or room.wants_new_game():
        room.games += 1
        put(room.save, room.new_game())
    command = [str(room.parlor), room.name]
    earlier = room.actions()
    with launch(command, environment) as app:
        room.act()
        require(
            room.actions()[: len(earlier)] == earlier,
            f"{room.name} did not go on where it was killed",
        )
        time.sleep(room.dice.uniform(0.3, 0.7))
        seen = room.actions()
        with subprocess.Popen(["xdotool", "key", "--delay", "0", *room.keys()]):
            time.sleep(room.dice.uniform(0, LATEST_KILL))
            app.process.kill()
    left = room.actions()
    require(left[: len(seen)] == seen, f"{room.name} lost an action")
    with launch(command, environment):
        room.check()
    require(not list(room.data.rglob("*.kept-*")), f"{room.name} left a file that it cannot read")
    return "last" if len(left) > len(seen) else "one before"


def main() -> None:
    parlor, dice = release_binary(sys.argv[1:]), random.Random(1)
    with tempfile.TemporaryDirectory() as folder, display():
        data = Path(folder)
        put(data / "settings.json", {"version": 1, "reduce_motion": True, "sound": False})
        environment = {"PARLOR_DATA_DIR": folder, "SLINT_BACKEND": "winit-software"}
        durak = Durak(parlor, data, dice)
        rooms = [Dreidel(parlor, data, dice), durak, Quiz(parlor, data, dice), durak]
        found = Counter(one_kill(rooms[kill % len(rooms)], environment) for kill in range(KILLS))
    print(f"{KILLS} kills, nothing lost. Reopened on: {dict(found)}. Durak games: {durak.games}.")


if __name__ == "__main__":
    main()
