// Waits while the style sheets play out a table's news, and adds its sounds and counting money.
import { sound } from "./sounds.js";

const COUNTING_MS = 700;
const FIGURE = /\d(?:[\d.,]*\d)?/;
let hurry = () => {};

document.addEventListener("press:hurry", () => hurry());

export function lengthOfScenes(table) {
  const animations = table.getAnimations({ subtree: true });
  return Math.max(0, ...animations.map(({ effect }) => effect.getComputedTiming().endTime));
}

export async function playOut(table, seconds) {
  let hurried = false;
  let wake = () => {};
  hurry = () => {
    hurried = true;
    for (const animation of table.getAnimations({ subtree: true })) animation.finish();
    wake();
  };
  const sounds = table.dataset.sounds.split(" ");
  for (const name of sounds.slice(0, -1)) {
    if (hurried || !seconds) break;
    sound(name);
    // A timer, since a hidden tab may hold animations.
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, 1000 * seconds / (sounds.length - 1));
    });
  }
  sound(sounds.at(-1), ...table.dataset.lastSounds.split(" "));
  if (seconds && !hurried) table.querySelectorAll("[data-count-from]").forEach(count);
}

// The true figure stays in the page, for screen readers, and scenes.css draws this one over it.
function count(figure) {
  const text = figure.textContent.trim();
  const [from, to] = [Number(figure.dataset.countFrom), Number(text.replace(/\D/g, ""))];
  const start = performance.now();
  const draw = () => {
    const done = (performance.now() - start) / COUNTING_MS;
    if (done >= 1 || from === to) return figure.removeAttribute("data-counting");
    const amount = Math.round(to - (to - from) * (1 - done) ** 2);
    const digits = amount.toLocaleString(document.documentElement.lang);
    figure.dataset.counting = text.replace(FIGURE, digits);
    requestAnimationFrame(draw);
  };
  draw();
}
