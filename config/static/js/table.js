// The table of a match: sending what is pressed, playing out the news, keys and focus.
import { setClock } from "./clock.js";
import { keep } from "./fingerprints.js";
import { Part } from "./live.js";
import { announce } from "./notices.js";
import { sceneEnded } from "./presses.js";
import { csrfToken } from "./requests.js";
import { lengthOfScenes, playOut } from "./staging.js";
import { showAddress } from "./storage.js";

const page = document.documentElement;

class Table extends Part {
  playingOut = false;
  #leaving = null;

  async show(draw, askedAt) {
    const hadFocus = this.element.contains(document.activeElement);
    const [before, wasOver] = [this.#position, Boolean(this.element.querySelector("#outcome"))];
    const said = this.element.dataset.announce;
    page.toggleAttribute("data-playing", true);
    draw();
    // A control that keeps its id keeps the focus. When it is gone, the focus waits on the stage.
    // It does so for every turn of the cards, or it would tell a draw from the end.
    const isTurning = this.element.matches(".turning");
    if (hadFocus && (isTurning || !this.element.contains(document.activeElement))) {
      document.getElementById("stage").focus({ preventScroll: true });
    }
    const isNews = this.#position !== before;
    // Resign lies below the table on a phone. A result or a new game must not be missed from there.
    if (Boolean(this.element.querySelector("#outcome")) !== wasOver) bringIntoView();
    if (isNews) restartAnimations(this.element);
    await this.settle(askedAt, isNews);
    if (!this.element) return;
    const words = this.element.dataset.announce;
    if (isNews || words !== said || this.element.querySelector("#refusal")) announce(words);
    if (document.activeElement.id === "stage") focusNextStep(this.element);
  }

  async settle(askedAt, isNews) {
    const { element } = this;
    setClock(askedAt);
    showAddress(element.dataset.url);
    keep(element.dataset.match, element.dataset.commitment, Number(element.dataset.seen));
    // timing.css says how long the news takes.
    const seconds = isNews ? parseFloat(getComputedStyle(element).animationDuration) : 0;
    this.playingOut = seconds > 0;
    const isLastScene = isNews && element.querySelector("#outcome");
    this.stillUntil = isLastScene ? performance.now() + lengthOfScenes(element) : 0;
    this.tried();
    page.toggleAttribute("data-playing", this.playingOut);
    if (isNews) await playOut(element, seconds);
    if (isLastScene) sceneEnded();
    this.playingOut = page.toggleAttribute("data-playing", false);
    document.dispatchEvent(new Event("live:shown"));
    this.tried();
    this.#leaveInTime(element.dataset);
  }

  tried() {
    if (!this.element) return;
    const pressed = this.deed?.stands() ? this.deed.button : null;
    for (const button of this.element.querySelectorAll("button")) {
      button.toggleAttribute("data-pending", button === pressed);
    }
    if (this.playingOut || pressed) this.element.setAttribute("aria-busy", "true");
    else this.element.removeAttribute("aria-busy");
  }

  get #position() {
    return `${this.element.dataset.match} ${this.element.dataset.seen}`;
  }

  #leaveInTime({ match, nextSource, pause }) {
    if (pause === undefined || this.#leaving === match) return;
    this.#leaving = match;
    setTimeout(
      () => this.element?.dataset.match === match && this.moveTo(nextSource),
      pause * 1000,
    );
  }
}

function restartAnimations(element) {
  const { className } = element;
  element.className = "table-layout";
  element.getBoundingClientRect();
  element.className = className;
}

function bringIntoView() {
  if (document.getElementById("stage").getBoundingClientRect().top < -innerHeight / 4) {
    scrollTo(0, 0);
  }
}

function focusNextStep(element) {
  const cards = [...element.querySelectorAll(".moves button")];
  const next = element.querySelector("#outcome") ?? cards.at(-1);
  // The timer can end a frame before the animation that hides it, and what is hidden takes no focus.
  for (const animation of next?.getAnimations() ?? []) animation.finish();
  next?.focus({ preventScroll: true });
}

// A press stands for as long as the table offers the same button, to the same effect.
function deedOf(button) {
  const effect = () => {
    const { form, name, value } = button;
    const fields = new URLSearchParams(new FormData(form));
    fields.delete("csrfmiddlewaretoken");
    if (name) fields.set(name, value);
    return [form.getAttribute("action"), String(fields)];
  };
  const [action, fields] = effect();
  const offered = () => button.isConnected && !button.matches(":disabled, [aria-disabled=true]");
  return {
    button,
    url: `${action}?part=1`,
    body: () => new URLSearchParams(`${fields}&csrfmiddlewaretoken=${csrfToken()}`),
    stands: () => offered() && String(effect()) === String([action, fields]),
  };
}

const table = new Table("table");
table.settle(Date.now() - performance.now(), true);
// Asking is how a player who was dealt in unasked arrives, and so starts their clock.
if (table.element.hasAttribute("data-on-the-way")) table.doubt();

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-send]")) return;
  event.preventDefault();
  if (table.deed?.button === event.submitter) return;
  table.send(deedOf(event.submitter));
  table.tried();
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("a[data-in-place]") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  table.moveTo(table.element.dataset.nextSource);
});

document.addEventListener("press:hurry", () => {
  table.stillUntil = 0;
  table.catchUp();
});

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches?.("input[type=text]")) return;
  // The top row counts by its place too, as some layouts need Shift for a digit. The keypad does
  // not: without NumLock its keys are arrows.
  const byPlace = event.shiftKey ? null : /^Digit(\d)$/.exec(event.code)?.[1];
  const digit = /^\d$/.exec(event.key)?.[0] ?? byPlace;
  if (event.key === "Escape") document.dispatchEvent(new Event("press:hurry"));
  if (digit) table.element?.querySelector(`[aria-keyshortcuts="${digit}"]`)?.click();
});
