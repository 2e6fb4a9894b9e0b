// Changes the page in place, so that focus, scroll, open folds and a press under way all survive.
import { Idiomorph } from "../vendor/idiomorph-0.8.0.js";
import { beforeChange } from "./presses.js";

const KEPT = ["open", "aria-busy", "data-pending"];
const hasMouse = matchMedia("(hover: hover)");

const isTyped = (name, node) => ["value", "checked"].includes(name) && node.matches("[data-typed]");

// `tidy` is called when the mouse leaves a list that was held still for it.
export function morph(fresh, tidy) {
  beforeChange();
  for (const element of fresh) {
    const shown = document.getElementById(element.id);
    if (!shown) continue;
    for (const list of shown.querySelectorAll("[data-steady]")) {
      if (hasMouse.matches && list.matches(":hover") && holdStill(list, element)) {
        list.onmouseleave = () => {
          list.onmouseleave = null;
          tidy();
        };
      }
    }
    // The server leaves out what it has no news of. That stays untouched, typing and all.
    for (const kept of element.querySelectorAll("[data-kept]")) {
      kept.replaceChildren(...document.getElementById(kept.id)?.cloneNode(true).childNodes ?? []);
    }
    Idiomorph.morph(shown, element, {
      callbacks: {
        beforeAttributeUpdated: (name, node) => !KEPT.includes(name) && !isTyped(name, node),
        beforeNodeMorphed: (_shown, next) => !next.parentElement?.closest("[data-kept]"),
      },
    });
    // htmx may not have loaded, and its forms work without it.
    window.htmx?.process(document.getElementById(element.id));
  }
}

// Under the mouse every row keeps its place: new ones go last, and one that has gone leaves a ghost.
function holdStill(list, fresh) {
  const next = fresh.querySelector(`#${list.id}`);
  if (!next) return false;
  const wanted = [...next.children];
  const rows = [...list.children].map((row) =>
    wanted.find(({ id }) => id === row.id) ?? ghost(row)
  );
  next.prepend(...rows);
  return [...next.children].some((row, index) => row !== wanted[index]);
}

function ghost(row) {
  const copy = row.cloneNode(true);
  copy.inert = true;
  return copy;
}
