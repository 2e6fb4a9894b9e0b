"""The only writers. Each public function is one transaction, and raises `GameError` to refuse.

Locks are taken in one order: heartbeat, matches, then players, each kind by id. A session
changes only under its player's lock, and a duel only under the lock of its last game.
"""
