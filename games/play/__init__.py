"""The only writers. Each entry point is one transaction, and raises `GameError` to refuse.

An entry point takes keyword arguments. All else is a helper, which runs inside its caller's
`writing()`.

Locks are taken in one order: the heartbeat or the advisory lock, matches, players, and then
challenges, each kind by id. A session changes only under its player's lock, and a pair or a duel
only under the lock of its last game.
"""
