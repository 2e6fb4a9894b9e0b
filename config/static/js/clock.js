// Counts down from what the server said was left, so the device's own time of day never matters.
import { isInTrouble } from "./notices.js";

const URGENT_SECONDS = 10;
// By then the server would have ended the game, had it been charging the time.
const OVERDUE_MS = 2000;
const { lang } = document.documentElement;
let deadline;
// How far this device's clock is ahead of the server's, at least.
let ahead = -Infinity;

const unit = (n, name) =>
  new Intl.NumberFormat(lang, { style: "unit", unit: name, unitDisplay: "narrow" }).format(n);

function spell(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((size) => Math.floor(seconds / size));
  if (days) return `${unit(days, "day")} ${unit(hours % 24, "hour")}`;
  if (hours) return `${unit(hours, "hour")} ${unit(minutes % 60, "minute")}`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

// The server drew its answer at some time between the asking and now. Earlier answers narrow that
// down, so one that stood in a queue does not move the clock, and none promises time that has gone.
export function setClock(askedAt) {
  const { milliseconds, deadline: due } = document.querySelector(".clock")?.dataset ?? {};
  const drawnAt = due - milliseconds;
  if (milliseconds > 0) ahead = Math.min(Math.max(ahead, askedAt - drawnAt), Date.now() - drawnAt);
  deadline = milliseconds > 0 ? Number(due) + ahead : askedAt;
  drawClock();
}

function drawClock() {
  const clock = document.querySelector(".clock");
  if (!clock || !deadline) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  // It stands at the full turn while it waits for a rival to come, or for a scene to end.
  const seconds = Math.min(left, Number(clock.dataset.full));
  // An outage is charged to nobody, so without the server the time left is not known.
  const isKnown = !isInTrouble("table") && Date.now() < deadline + OVERDUE_MS;
  clock.textContent = isKnown ? spell(seconds) : "–:––";
  clock.classList.toggle("urgent", isKnown && seconds <= URGENT_SECONDS);
}

setInterval(drawClock, 250);
