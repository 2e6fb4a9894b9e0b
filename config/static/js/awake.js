// Keeps the screen on in a room and at a live table. Browsers allow that only on https.

// As in games/models/live.py.
const LIVE_CLOCK = 3600;

// A promise of the browser's lock, or of nothing if it was refused.
let held = Promise.resolve();

// A table has no clock in the pause between its games.
function isWanted() {
  const seconds = Number(document.querySelector("#table .clock")?.dataset.full);
  return seconds <= LIVE_CLOCK || document.querySelector("[data-awake], #table[data-pause]");
}

function adjust(lock) {
  if (document.hidden || !isWanted()) return lock?.release();
  return lock && !lock.released ? lock : navigator.wakeLock?.request("screen");
}

// A browser drops the lock of a hidden page, and some grant one only after a tap.
for (const name of ["live:shown", "visibilitychange", "click"]) {
  document.addEventListener(name, () => {
    held = held.then(adjust).catch(() => {});
  });
}
