"""The only writers. Each entry point is one transaction, and raises `GameError` to refuse.

An entry point takes keyword arguments. All else is a helper, and one that writes asserts an
open `writing()`.

Locks are taken in one order: heartbeat, matches, then players, each kind by id. A session
changes only under its player's lock, and a pair or a duel only under the lock of its last game.
"""
