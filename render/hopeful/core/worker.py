"""One process of `parallel.results`: it answers pickled jobs until its input closes.

The input closes however the parent ends, so no worker is left behind. A job under way is left by
an exception, and gets to remove its half-written files.
"""

import os
import pickle
import signal
import sys
import traceback
from _thread import interrupt_main
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    # What a job prints must not get among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    while request := requests.get():
        answers.write(_answer(request))
        answers.flush()


def _leave(*_: object) -> None:
    # A second signal must not cut the cleaning up short.
    signal.signal(signal.SIGTERM, lambda *_: None)
    sys.exit()


def _listen(requests: SimpleQueue[bytes]) -> None:
    with suppress(EOFError, pickle.UnpicklingError), os.fdopen(os.dup(0), "rb") as parent:
        while True:
            requests.put(pickle.load(parent))
    interrupt_main(signal.SIGTERM)
    requests.put(b"")


def _answer(request: bytes) -> bytes:
    try:
        work, job = pickle.loads(request)
        return pickle.dumps((work(job), None))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


if __name__ == "__main__":
    with suppress(SystemExit, BrokenPipeError):
        serve()
    os._exit(0)
