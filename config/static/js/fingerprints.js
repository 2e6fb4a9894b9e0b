// The first fingerprint that this browser saw of each game, in any tab.
import { recall, remember } from "./storage.js";

const MOST_KEPT = 500;
const all = () => new Map(recall("localStorage", "fingerprints"));

// Gives `commitment`, and `rounds`: how many had been played by then.
export const seenOf = (match) => all().get(match);

export function keep(match, commitment, rounds) {
  const known = all();
  if (!commitment || known.has(match)) return;
  known.set(match, { commitment, rounds });
  remember("localStorage", "fingerprints", [...known].slice(-MOST_KEPT));
}
