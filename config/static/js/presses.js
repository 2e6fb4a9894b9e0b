// Lets a press through only if it can have been meant for what it landed on.
import { recall, remember } from "./storage.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;
// A finger that is on its way cannot be stopped for about this long.
const REACTION_MS = 600;
const CONTROLS = "a[href], button, summary, label";

// Kept across pages: the second tap on Deal would land on a card.
let last = recall("sessionStorage", "press");
let layouts = [];
let stakesFrom = 0;

const meaning = (control) => [control.id, control.value, control.href].join();
const scrollOf = (element) => element ? element.scrollTop + scrollOf(element.parentElement) : 0;

// Call this just before the page changes by itself.
export function beforeChange() {
  const controls = [...document.querySelectorAll(CONTROLS)]
    .filter((control) => !control.matches("details:not([open]) > :not(summary) *, [inert] *"))
    .map((control) => ({
      control,
      meant: meaning(control),
      box: control.getBoundingClientRect(),
      scrolled: scrollOf(control),
    }));
  layouts = [...recent(), { controls, at: Date.now(), scrolled: scrollY }];
}

// A layout from before a scroll says nothing of where the finger is heading now.
const recent = () =>
  layouts.filter(({ at, scrolled }) => Date.now() - at < REACTION_MS && scrolled === scrollY);

const covers = (box, { x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom;

function tookThePlaceOfAnother(control, press) {
  return recent().some(({ controls }) => {
    // Nor does one from before the scroll of a box that holds this control, such as a long list.
    const before = controls.find((old) => old.control === control);
    if (before && before.scrolled !== scrollOf(control)) return false;
    const there = controls.filter(({ box }) => covers(box, press));
    const wasThere = there.some((old) => old.control === control && old.meant === meaning(control));
    return there.length > 0 && !wasThere;
  });
}

function isSecondTap(press) {
  if (!last || Math.abs(press.at - last.at) > DOUBLE_TAP_MS) return false;
  if (press.byKey) return press.id === last.id;
  return Math.hypot(press.x - last.x, press.y - last.y) < DOUBLE_TAP_PIXELS;
}

// Call this when a scene ends. A finger that meant to skip it must not stake money instead.
export function sceneEnded() {
  stakesFrom = Date.now() + REACTION_MS;
}

// Tapping on and on is still skipping, so each such tap holds the stakes back a little longer.
function isStillSkipping(control, press) {
  if (press.byKey || press.at >= stakesFrom) return false;
  stakesFrom = Math.max(stakesFrom, press.at + DOUBLE_TAP_MS);
  return control?.matches("[data-stakes]");
}

const isBarred = (control) => control.matches("[aria-disabled=true], [aria-busy] .moves button");

// A key that is held down is one press.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches(".stepper a")) {
    event.preventDefault();
  }
}, true);

// A second tap must not take the focus from a field that the first has had refused.
addEventListener("mousedown", (event) => {
  if (isSecondTap({ x: event.clientX, y: event.clientY, at: Date.now() })) event.preventDefault();
}, true);

addEventListener("click", (event) => {
  const control = event.target.closest?.(CONTROLS);
  const press = {
    id: control?.id,
    x: event.clientX,
    y: event.clientY,
    byKey: !event.detail,
    at: Date.now(),
  };
  const isPlaying = document.documentElement.hasAttribute("data-playing");
  const unmeant = isStillSkipping(control, press) || isSecondTap(press) ||
    (!press.byKey && tookThePlaceOfAnother(control, press));
  if (event.target.closest?.("#stage") && !isSecondTap(press) && (!control || isBarred(control))) {
    // A double tap that skips a scene must not press what the scene uncovers.
    if (isPlaying || !control) last = press;
    document.dispatchEvent(new Event("press:hurry"));
  }
  if (!control) return;
  if (unmeant || isBarred(control)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (
    control.matches("[type=submit], #onward, .fold > summary") && (control.id || !press.byKey)
  ) {
    last = press;
    remember("sessionStorage", "press", press);
  }
}, true);
