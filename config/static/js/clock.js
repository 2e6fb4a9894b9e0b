// Counts down from what the server said was left, so the device's own time of day never matters.
const URGENT_SECONDS = 10;
const deadlines = new WeakMap();
const { lang } = document.documentElement;

const unit = (n, name) =>
  new Intl.NumberFormat(lang, { style: "unit", unit: name, unitDisplay: "narrow" }).format(n);

function spell(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((size) => Math.floor(seconds / size));
  if (days) return `${unit(days, "day")} ${unit(hours % 24, "hour")}`;
  if (hours) return `${unit(hours, "hour")} ${unit(minutes % 60, "minute")}`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export function drawClock() {
  const clock = document.querySelector(".clock");
  if (!clock) return;
  if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + Number(clock.dataset.milliseconds));
  const seconds = Math.max(0, Math.ceil((deadlines.get(clock) - Date.now()) / 1000));
  clock.textContent = spell(seconds);
  clock.classList.toggle("urgent", seconds <= URGENT_SECONDS);
}

setInterval(drawClock, 250);
