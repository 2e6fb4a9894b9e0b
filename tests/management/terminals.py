import sys
from io import StringIO


class Terminal(StringIO):
    def isatty(self):
        return True

    def last_line(self):
        line = ""
        for text in self.getvalue().split("\r"):
            line = text + line[len(text) :]
        return line.strip()


def answering(monkeypatch, typed):
    """With None, there is no terminal."""
    monkeypatch.setattr(sys, "stdin", StringIO() if typed is None else Terminal(f"{typed}\n"))
