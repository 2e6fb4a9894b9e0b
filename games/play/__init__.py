"""The only writers. Each entry point is one transaction, and raises `GameError` to refuse.

| Module | Entry points |
| --- | --- |
| `matches` | `move`, `resign` |
| `pizza` | `start`, `retry`, `undo` |
| `sessions` | `start`, `bet`, `leave`, `duel_reader` |
| `challenges` | `offer`, `accept`, `withdraw`, `rematch`, `expire` |
| `meeting` | `agree`, `attend`, `step_away`, `rematch`, `seek` |
| `presence`, `reminders` | `store`, `close_abandoned`; `queue_due` |
| `players`, `blocks` | `join`, `keep_guest`, `rename`, `set_active`, `close_account`; `set_block` |
| `wallet`, `voiding` | `refill`, `adjust`; `void` |
| `clocks`, `housekeeping` | `tick`; `prune` |
| `site_settings`, `weeks` | `change`; `recount` |

All else is a helper for these, and one that writes asserts an open `writing()`.

Locks are taken in one order: heartbeat, matches, then players, each kind by id. A session
changes only under its player's lock, and a pair or a duel only under the lock of its last game.
"""
