// The player's own marks on the pile. This browser keeps them, for each player and each menu.
// A mark is stored as the bites after which its pizza is lost: "5 3" is a 3 on pizza 5.
import { recall, remember } from "./storage.js";

const FIRST_TO_MARK = 3;
const byId = (id) => document.getElementById(id);
const pad = () => byId("pad");
const pizzas = () => [...document.querySelectorAll("#own-marks .marking")];
const bites = () => [...pad().dataset.key.split(" ").at(-1)].map(Number);
const stored = () => recall("localStorage", pad().dataset.key) ?? [];
let chosen = FIRST_TO_MARK;
let wiped = null;

function markOn(place, crosses) {
  const lostAfter = bites().filter((bite) => crosses.includes(`${place} ${bite}`));
  if (place < FIRST_TO_MARK || lostAfter.length === bites().length) return "skull";
  return lostAfter.length === 1 ? String(lostAfter[0]) : "none";
}

function store(crosses, undo = null) {
  remember("localStorage", pad().dataset.key, crosses);
  wiped = undo;
}

// Each mark leads on to the next pizza up, as that is the order in which they can be worked out.
function setMark(mark) {
  const lostAfter = bites().filter((bite) => mark === "skull" || mark === String(bite));
  const others = stored().filter((cross) => parseInt(cross) !== chosen);
  store([...others, ...lostAfter.map((bite) => `${chosen} ${bite}`)]);
  choose(chosen + 1);
}

function choose(place) {
  chosen = Math.min(Math.max(place, FIRST_TO_MARK), pizzas().length);
  pad().open = true;
  draw();
}

// While nothing is being marked, a player who has marks sees where the next bite can land.
function inHand(crosses) {
  if (pad().open) return { from: chosen, barred: 0 };
  const { left, last } = pad().dataset;
  return { from: crosses.length && left >= FIRST_TO_MARK ? Number(left) : 0, barred: Number(last) };
}

function draw() {
  if (!pad()) return;
  const crosses = stored();
  const { from, barred } = inHand(crosses);
  const landing = bites().filter((bite) => bite < from && bite !== barred);
  for (const [index, pizza] of pizzas().entries()) {
    const [place, mark] = [index + 1, markOn(index + 1, crosses)];
    const bite = landing.find((each) => each === from - place) ?? "";
    Object.assign(pizza.dataset, { mark: mark === "none" ? "" : mark, bite });
    pizza.classList.toggle("chosen-pizza", place === from);
    pizza.classList.toggle("gone", place > pad().dataset.left);
    pizza.querySelector(".mark text")?.replaceChildren(Number(mark) || "");
    pizza.querySelector(".tag text").textContent = `−${bite}`;
  }
  drawControls(markOn(chosen, crosses));
  readOut(from, landing, crosses);
  scrollTo(from || Number(pad().dataset.left));
}

function drawControls(mark) {
  byId("pad-place").textContent = byId("pad-place").dataset.words.replace("PLACE", chosen);
  for (const button of pad().querySelectorAll("[name=action]")) {
    button.setAttribute("aria-pressed", button.value === mark);
  }
  [byId("wipe").hidden, byId("unwipe").hidden] = [Boolean(wiped), !wiped];
}

function readOut(from, landing, crosses) {
  const reading = byId("pad-reading");
  const say = (words, place) => {
    const mark = markOn(place, crosses);
    return words.replace("PLACE", place).replace("MARK", reading.dataset[mark] ?? mark);
  };
  const lands = (bite) => say(reading.dataset.landing, from - bite).replace("BITE", bite);
  const text = from ? [say(reading.dataset.chosen, from), ...landing.map(lands)].join(" ") : "";
  if (reading.textContent !== text) reading.textContent = text;
}

// A tall pile scrolls by itself, and only when another pizza is in hand.
let scrolledTo;
function scrollTo(place) {
  const [pile, pizza] = [byId("pile-box"), pizzas()[place - 1]];
  if (!pizza || place === scrolledTo) return;
  scrolledTo = place;
  const [box, own] = [pile, pizza].map((each) => each.getBoundingClientRect());
  pile.scrollTop += own.top - box.top - own.height;
}

function highestMarked() {
  const places = stored().map((cross) => parseInt(cross));
  return Math.max(0, ...places.filter((place) => place <= pizzas().length));
}

document.addEventListener("click", (event) => {
  const pressed = (selector) => event.target.closest(selector);
  if (pressed("#own-marks .marking")) choose(Number(pressed(".marking").dataset.place));
  else if (pressed("#pad [data-step]")) choose(chosen + Number(pressed("button").dataset.step));
  else if (pressed("#pad [name=action]")) setMark(pressed("button").value);
  else if (pressed("#wipe, #unwipe")) {
    store(wiped ?? [], wiped ? null : stored());
    choose(highestMarked() + 1);
    byId(wiped ? "unwipe" : "wipe").focus();
  } else if (pressed("#pad:not([open]) summary")) {
    event.preventDefault();
    choose(highestMarked() + 1);
  } else if (pressed(".bite") && pad()) pad().open = false;
});

// While the marks are on offer, a number key marks. It must not reach the table, where it bites.
addEventListener("keydown", (event) => {
  if (!pad()?.open || event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const digit = /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
  if (event.key === "Escape") byId("to-pad").focus(), byId("to-pad").click();
  else if (by) choose(chosen + by);
  else if (digit) {
    event.stopPropagation();
    if (!event.repeat && bites().includes(Number(digit))) setMark(digit);
  }
}, true);

document.addEventListener("toggle", ({ target }) => target === pad() && draw(), true);
document.addEventListener("live:shown", draw);
document.addEventListener("htmx:afterSettle", draw);
// Another tab has changed the marks.
addEventListener("storage", ({ key }) => key === pad()?.dataset.key && draw());
draw();
