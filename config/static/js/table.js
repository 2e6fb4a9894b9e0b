// The table of a match: keys, focus, announcements, and fetching what others have done.
import { drawClock } from "./clock.js";
import { announce } from "./notices.js";

const table = () => document.getElementById("table");
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let shown = null;
let playingOut = false;
let request = null;
let newestHeard = 0;
let hadFocus = false;

async function playOut(element, arrived) {
  shown = element;
  playingOut = true;
  element.setAttribute("aria-busy", "true");
  history.replaceState(null, "", element.dataset.url);
  rememberCommitment(element.dataset);
  drawClock();
  if (arrived) keepFocus(element);
  await playedOut(element);
  if (element !== table()) return;
  if (arrived) announce(element.dataset.announce);
  if (document.activeElement.id === "stage") focusNextStep(element);
  if (arrived && element.dataset.goesOn) await sleep(Number(element.dataset.pause));
  if (element !== table()) return;
  playingOut = false;
  element.removeAttribute("aria-busy");
  if (arrived && element.dataset.goesOn) goOn(element.dataset.goesOn);
  else catchUp();
}

// A hidden tab may hold its animations, and must still keep up with the game.
function playedOut(element) {
  const all = element.getAnimations({ subtree: true }).filter((each) =>
    each instanceof CSSAnimation
  );
  const longest = Math.max(0, ...all.map((each) => each.effect.getComputedTiming().endTime));
  return Promise.race([
    Promise.allSettled(all.map((each) => each.finished)),
    sleep(longest + 2000),
  ]);
}

// htmx puts the focus back by id. When that control is gone, it waits on the stage.
function keepFocus(element) {
  if (hadFocus && !element.contains(document.activeElement)) {
    document.getElementById("stage").focus({ preventScroll: true });
  }
}

function focusNextStep(element) {
  const cards = [...element.querySelectorAll(".moves button")];
  (element.querySelector("#outcome") ?? cards.at(-1))?.focus({ preventScroll: true });
}

// The review checks the secret against the fingerprint that this tab saw at the deal.
function rememberCommitment({ match, commitment }) {
  const key = `commitment:${match}`;
  if (commitment && !sessionStorage.getItem(key)) sessionStorage.setItem(key, commitment);
}

function fetchTable(url) {
  // The source is not the table, or its hx-sync would drop a move made during this request.
  htmx.ajax("get", url, { source: "#announcer", target: "#table", swap: "outerHTML" }).catch(
    () => {},
  );
}

function goOn(url) {
  newestHeard = 0;
  fetchTable(`${url}?since=0`);
}

function catchUp() {
  if (playingOut || request || !table()) return;
  const { url, version, seen } = table().dataset;
  if (newestHeard <= Number(version)) return;
  newestHeard = 0;
  fetchTable(`${url}?version=${version}&since=${seen}`);
}

document.body.addEventListener("live-match", ({ detail }) => {
  newestHeard = Math.max(newestHeard, detail.version ?? Infinity);
  catchUp();
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.target !== table()) return;
  // A move's own answer is at least as new as any fetch that it overtakes.
  const overtaken = request;
  request = detail.xhr;
  overtaken?.abort();
  detail.xhr.addEventListener("loadend", () => {
    if (request !== detail.xhr) return;
    request = null;
    catchUp();
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target === table()) hadFocus = table().contains(document.activeElement);
});

document.addEventListener("htmx:afterSettle", () => {
  if (table() && table() !== shown) playOut(table(), true);
});

document.addEventListener(
  "submit",
  (event) => {
    const barred = event.submitter?.getAttribute("aria-disabled") === "true";
    if (!event.target.matches(".moves") || !(playingOut || barred)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goOn(link.pathname);
});

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? /^\d$/.exec(event.key)?.[0];
  if (digit) table()?.querySelector(`[data-key="${digit}"]`)?.click();
});

playOut(table(), false);
