// A lesson's step is swapped in place. This keeps its address, its focus and its news in step.
import { announce } from "./notices.js";
import { showAddress } from "./storage.js";

document.addEventListener("htmx:afterSettle", () => {
  const lesson = document.getElementById("lesson");
  if (!lesson) return;
  showAddress(lesson.dataset.url);
  announce([...lesson.querySelectorAll("[data-news]")].map((each) => each.textContent).join(" "));
  const onward = lesson.querySelector("#onward");
  if (!lesson.contains(document.activeElement)) {
    const next = onward ?? lesson.querySelector("#doing button:not([aria-disabled])");
    next?.focus({ preventScroll: true });
  }
  for (
    const each of lesson.querySelectorAll("#answer, .bites, #start-me, #check, #help, #onward")
  ) {
    each.scrollIntoView({ block: "nearest" });
  }
});

document.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (/^\d$/.test(key) && !(repeat || ctrlKey || metaKey || altKey)) {
    document.querySelector(`#lesson [aria-keyshortcuts="${key}"]`)?.click();
  }
});
