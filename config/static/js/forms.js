import { announce, clearTrouble, showRefusal, showTrouble } from "./notices.js";
import { csrfToken, leaveFor } from "./requests.js";

const SLOW_MS = 3000;

const on = (name, handler) => document.addEventListener(name, handler, true);
const isPost = (event) => event.detail.requestConfig?.verb === "post";

on("submit", (event) => {
  const field = event.target.elements.csrfmiddlewaretoken;
  if (field) field.value = csrfToken() ?? field.value;
});

on("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") detail.parameters.csrfmiddlewaretoken = csrfToken();
});

// Only a page of the site is swapped in: a Wi-Fi portal answers 200 too.
on("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  if (xhr.status === 200 && page.getElementById("announcer")) return;
  event.preventDefault();
  const moved = page.getElementById("moved")?.getAttribute("href");
  // A form looks busy until the next page is there.
  event.detail.keepIndicators = Boolean(moved);
  if (moved) leaveFor(moved);
  else showRefusal(messageIn(xhr.responseText));
});

// A preview that is lost leaves a dash, and must not read as a bet that failed.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  on(name, ({ target }) => target.matches("[hx-swap=none]") || showRefusal());
}

on("htmx:beforeSend", (event) => {
  if (!isPost(event)) return;
  showRefusal("");
  const slow = setTimeout(() => showTrouble("sending", "form"), SLOW_MS);
  event.detail.xhr.addEventListener("loadend", () => {
    clearTimeout(slow);
    clearTrouble("form");
  });
});

// A proxy that answers for a server that is down does not send our JSON.
function messageIn(text) {
  try {
    return JSON.parse(text).message;
  } catch {
    return undefined;
  }
}

on("htmx:afterSettle", (event) => {
  if (isPost(event)) document.querySelector("[aria-invalid=true], [data-refusal]")?.focus();
});

// What was said of the old value is not true of the new one.
on("input", ({ target }) => {
  // Two names side by side share one fault.
  const fields = target.closest(".pair") ?? target.closest(".field");
  for (const each of fields?.querySelectorAll("[aria-invalid]") ?? []) {
    each.removeAttribute("aria-invalid");
  }
  for (const fault of fields?.querySelectorAll(".fault") ?? []) fault.remove();
  forgetFiguresOf(target);
});
on("htmx:beforeRequest", (event) => {
  if (!isPost(event)) event.target.querySelectorAll("input").forEach(forgetFiguresOf);
});

function forgetFiguresOf(field) {
  for (const figure of document.querySelectorAll(`[data-follows="${field.id}"]`)) {
    figure.textContent = "–";
  }
}

on("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.fill) fill(document.getElementById(button.dataset.fill), button.value);
  // Closing the share sheet rejects, and is no fault.
  if (button?.id === "share") {
    navigator.share({ title: document.title, url: button.value }).catch(() => {});
  }
  if (button?.id === "copy") copy(button);
  if (button?.id === "print") print();
});

// Enter presses a form's first button, which in a form with several may be the wrong one.
// Here it presses the section's own button, or else only moves on to the choice.
on("keydown", (event) => {
  const section = event.target.closest?.("[data-enter]");
  if (event.key !== "Enter" || event.isComposing || !section || !event.target.matches("input")) {
    return;
  }
  event.preventDefault();
  const button = document.getElementById(section.dataset.enter);
  if (section.contains(button)) button.click();
  else button.focus();
});

function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

async function copy(button) {
  const field = document.getElementById("to-copy");
  field.select();
  // The clipboard API exists only on https, and a club's own network is plain http.
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(field.value);
  button.textContent = button.dataset.copied;
  announce(button.dataset.copied);
}
