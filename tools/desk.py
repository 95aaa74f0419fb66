"""Runs real programs on a virtual X display, for the benchmark and the kill test."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "parlor"
PATIENCE = 20.0

Json = dict[str, Any]


def sample(name: str) -> Json:
    """One of the stored files under tests/samples."""
    document: Json = json.loads((ROOT / "tests" / "samples" / name).read_text())
    return document


def put(path: Path, document: Json) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))


def release_binary(arguments: Sequence[str]) -> Path:
    """The binary named on the command line, or else a fresh release build."""
    if arguments:
        return Path(arguments[0]).resolve()
    subprocess.run(["cargo", "build", "--release", "--locked", "--workspace"], cwd=ROOT, check=True)
    return RELEASE


def wait_for(done: Callable[[], bool], seconds: float = PATIENCE) -> bool:
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.002)
    return True


def xdotool(*words: str) -> None:
    subprocess.run(["xdotool", *words], check=True)


@dataclass
class Running:
    process: subprocess.Popen[bytes]
    seconds_to_window: float

    def _read(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()

    def megabytes(self) -> float:
        """Resident memory."""
        return int(self._read("statm").split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        user, system = self._read("stat").rsplit(")", 1)[1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def _child(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def display() -> Iterator[None]:
    """Starts Xvfb and makes it this process's display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"]
    with _child(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
        os.environ.pop("WAYLAND_DISPLAY", None)
        yield
        server.terminate()
        server.wait()


@contextmanager
def launch(
    command: Sequence[str], environment: dict[str, str], log: IO[bytes] | None = None
) -> Iterator[Running]:
    """Starts a program, waits for its window, gives it the focus, and kills it at the end."""
    watch = ["timeout", str(PATIENCE), "stdbuf", "-oL", "xev", "-root", "-event", "substructure"]
    with _child(watch, stdout=subprocess.PIPE) as events:
        assert events.stdout
        time.sleep(0.1)
        began = time.monotonic()
        with _child(
            command, env=os.environ | environment, stderr=log or subprocess.DEVNULL
        ) as process:
            if not any(line.startswith(b"MapNotify") for line in events.stdout):
                raise SystemExit(f"{command[0]} opened no window")
            running = Running(process, time.monotonic() - began)
            window = events.stdout.readline().decode().split("window ")[1].split(",")[0]
            events.terminate()
            xdotool("windowfocus", window)
            yield running
