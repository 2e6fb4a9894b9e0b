// The scratch pad. Its crosses are kept in this browser, for each player and each menu.
import { recall, remember } from "./storage.js";

const pad = () => document.getElementById("pad");
const all = (selector) => [...pad()?.querySelectorAll(selector) ?? []];
const stored = () => recall("localStorage", pad().dataset.key) ?? [];
let position;

function drawCrosses() {
  const crosses = stored();
  for (const box of all("[type=checkbox]")) box.checked = crosses.includes(box.value);
}

// Outlines the cells that the row's bites lead to. Only that row's cells take the Tab key.
function takeInHand(left, barred) {
  for (const row of all("[type=radio]")) {
    row.checked = Number(row.value) === left;
    row.closest("tr").classList.toggle("in-hand", row.checked);
  }
  for (const box of all("[type=checkbox]")) {
    const [row, bite] = box.value.split(" ").map(Number);
    box.parentElement.classList.toggle("in-reach", row + bite === left && bite !== barred);
    box.tabIndex = row === left ? 0 : -1;
  }
}

// A row needs the rows below it, so it goes to the top.
function scrollToRow() {
  const [[rows], [head], [row]] = ["#pad-rows", "thead", ".in-hand"].map(all);
  if (row) rows.scrollTop = row.offsetTop - head.offsetHeight;
}

function followTheGame() {
  const { left, last } = pad()?.dataset ?? {};
  if (!pad() || position === `${left} ${last}`) return;
  position = `${left} ${last}`;
  takeInHand(stored().length ? Number(left) : 1, Number(last));
  scrollToRow();
}

function start() {
  if (!pad()) return;
  position = null;
  pad().open ||= recall("sessionStorage", "pad open");
  drawCrosses();
  followTheGame();
}

document.addEventListener("change", ({ target }) => {
  if (!target.closest("#pad")) return;
  takeInHand(parseInt(target.value));
  if (target.type !== "checkbox") return;
  const others = stored().filter((cross) => cross !== target.value);
  remember("localStorage", pad().dataset.key, target.checked ? [...others, target.value] : others);
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "wipe") return;
  remember("localStorage", pad().dataset.key, []);
  start();
});

// An empty pad needs the whole screen: its heading, row 1 and the instructions below that.
document.addEventListener("click", (event) => {
  if (!event.target.closest("#to-pad, #pad:not([open]) > summary")) return;
  event.preventDefault();
  pad().open = true;
  scrollToRow();
  all("#pad-rows")[0].scrollIntoView({ block: stored().length ? "nearest" : "start" });
  all("summary")[0].focus({ preventScroll: true });
});

document.addEventListener("toggle", ({ target }) => {
  if (target.id !== "pad") return;
  remember("sessionStorage", "pad open", target.open);
  scrollToRow();
}, true);

document.addEventListener("live:shown", followTheGame);
document.addEventListener("htmx:afterSettle", start);
// Another tab has changed the crosses.
addEventListener("storage", ({ key }) => key === pad()?.dataset.key && drawCrosses());
start();
