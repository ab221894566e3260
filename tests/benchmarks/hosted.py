"""Gives a peer a process of its own, so that no two share a thread pool or a floating-point mode."""

import multiprocessing
import os
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from peers import Peer, Tensors


def serve(make: Callable[[], Peer], connection: Connection) -> None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    peer = make()
    connection.send(peer.note)
    while request := connection.recv():
        connection.send(getattr(peer, request[0])(*request[1:]))


class Hosted:
    def __init__(self, make: Callable[[], Peer]) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(make, theirs))
        self._process.start()
        theirs.close()
        self.note: str = self._answer()

    def close(self) -> None:
        self._process.terminate()
        self._process.join()

    def outputs(self) -> Tensors:
        self._connection.send(("outputs",))
        return self._answer()

    def time_turn(self, seconds: float) -> list[float]:
        self._connection.send(("time_turn", seconds))
        return self._answer()

    def _answer(self) -> Any:  # noqa: ANN401
        try:
            return self._connection.recv()
        except EOFError:
            raise RuntimeError("A peer failed, as it says above.") from None
