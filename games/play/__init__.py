"""The only writers. Each entry point is one transaction, and raises `GameError` to refuse.

| Module | Entry points |
| --- | --- |
| `matches` | `move`, `resign` |
| `pizza` | `start`, `retry`, `undo` |
| `sessions` | `start`, `bet`, `leave`, `duel_reader` |
| `challenges` | `offer`, `accept`, `withdraw`, `rematch`, `expire` |
| `_meeting` | `agree`, `attend`, `step_away`, `rematch`, `seek` |
| `_presence`, `_reminders` | `store`, `close_abandoned`; `queue_due` |
| `players`, `blocks` | `join`, `_keep`, `_rename`, `set_active`, `close_account`; `set_block` |
| `wallet`, `voiding` | `refill`, `adjust`; `void` |
| `clocks`, `housekeeping` | `tick`; `prune` |
| `_site`, `_weeks` | `change`; `recount` |

All else is a helper for these, and one that writes asserts an open `writing()`.

Locks are taken in one order: heartbeat, matches, then players, each kind by id. A session
changes only under its player's lock, and a pair or a duel only under the lock of its last game.
"""
