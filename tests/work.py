"""Counts the work that a call does, so that a test of its growth needs no clock."""

import _thread
import signal
import sys
import unicodedata
from functools import partial
from itertools import groupby
from unittest.mock import patch


class TooMuchWork(BaseException):
    pass


class _AskAgain:
    """Dropped once the handler has returned, and without running any Python itself."""

    __del__ = staticmethod(partial(_thread.interrupt_main, signal.SIGINT))


def steps_of(call, *, most):
    """Python looks for a signal at each call and each turn of a loop, and its regular expressions
    do after every 4,096 steps. With one always waiting, the handler counts those.
    """
    steps, counting = 0, True

    def count(number, frame):
        nonlocal steps, counting
        steps += 1
        if counting and steps > most:
            counting = False
            raise TooMuchWork
        return _AskAgain() if counting else None

    def normalize(form, text, real=unicodedata.normalize):
        """It sorts each run of accents by insertion, and never looks for a signal."""
        nonlocal steps
        runs = groupby(map(bool, map(unicodedata.combining, text)))
        steps += sum(len(list(run)) ** 2 for are_accents, run in runs if are_accents) // 4096
        return real(form, text)

    # Under a tracer, such as coverage's, the handler would count itself without end.
    usual, tracer = signal.signal(signal.SIGINT, count), sys.gettrace()
    sys.settrace(None)
    try:
        with patch("unicodedata.normalize", normalize):
            _AskAgain()
            call()
    finally:
        counting = False
        # The last one is still waiting.
        for _ in range(2):
            pass
        signal.signal(signal.SIGINT, usual)
        sys.settrace(tracer)
    return steps
