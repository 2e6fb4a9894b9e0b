// A lesson's step is swapped in place. This keeps its address, its focus and its news in step.
import { announce } from "./notices.js";
import { showAddress } from "./storage.js";

const lesson = () => document.getElementById("lesson");
let pressed;

document.addEventListener("submit", ({ submitter }) => pressed = submitter?.id, true);

// The news and the focus wait for the scene, as they do at a table.
document.addEventListener("htmx:afterSettle", async () => {
  const shown = lesson();
  if (!shown) return;
  showAddress(shown.dataset.url);
  const scene = shown.getAnimations({ subtree: true });
  await Promise.allSettled(scene.map(({ finished }) => finished));
  if (shown !== lesson()) return;
  const news = shown.querySelectorAll("[data-news], :not(.before) > .story .lasting");
  announce([...news].map((each) => each.textContent).join(" "));
  const offered = [...shown.querySelectorAll("button:enabled:not([aria-disabled])")];
  const next = shown.querySelector("#onward") ?? offered.find(({ id }) => id === pressed);
  (next ?? offered[0])?.focus({ preventScroll: true });
});

function skipScene() {
  for (const animation of lesson()?.getAnimations({ subtree: true }) ?? []) animation.finish();
}

// A tap skips the scene. When none is playing, a tap on a round's cards picks that round.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#lesson") || target.closest("a, button")) return;
  const scene = lesson().getAnimations({ subtree: true });
  if (scene.some(({ playState }) => playState === "running")) skipScene();
  else target.closest(".rounds li")?.querySelector("button")?.click();
});

document.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (repeat || ctrlKey || metaKey || altKey) return;
  if (key === "Escape") skipScene();
  const button = /^\d$/.test(key) && lesson()?.querySelector(`[aria-keyshortcuts="${key}"]`);
  if (button && getComputedStyle(button).visibility === "visible") button.click();
});
