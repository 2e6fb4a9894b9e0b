// Says that it is your turn: in the title, with a quiet sound, and by notification if asked for.
import { showRefusal } from "./notices.js";
import { sound } from "./sounds.js";
import { recall, remember } from "./storage.js";
import { claim } from "./tabs.js";

const plainTitle = document.title;
const notifySwitch = document.getElementById("notify");
const isOn = (button) => button?.getAttribute("aria-pressed") === "true";

function badge() {
  const link = document.getElementById("badge-link");
  const [words, count] = ["span", "b"].map((part) => link?.querySelector(part).textContent);
  return { words, count: Number(count), urgency: Number(link?.dataset.urgency ?? 0) };
}

let last = badge();

document.addEventListener("live:shown", () => {
  // Whose turn it is would tell how the cards fell. The table says when it has played out.
  if (document.documentElement.hasAttribute("data-playing")) return;
  const now = badge();
  document.title = now.words ? `● ${now.words} · ${plainTitle}` : plainTitle;
  // What was already waiting is no news when something more urgent goes.
  if (now.urgency === last.urgency ? now.count > last.count : now.urgency > last.urgency) {
    alertOf(now.words);
  }
  last = now;
});

// This page was loaded because a game began, and not by a press.
if (recall("sessionStorage", "summoned")) {
  remember("sessionStorage", "summoned", false);
  queueMicrotask(() => alertOf(last.words ?? plainTitle));
}

async function alertOf(words) {
  if (!await claim("alert")) return;
  try {
    sound("chime");
    if (isOn(notifySwitch) && document.hidden) notify(words);
  } catch {
    // A browser may refuse either, and the title still tells.
  }
}

let shown;

function notify(words) {
  // One that only replaces another of its tag does not pop up. `renotify` is for another tab's.
  shown?.close();
  shown = new Notification(words, { body: plainTitle, tag: "turn", renotify: true });
  shown.onclick = () => focus();
}

// Android's Chrome grants the permission and then throws, so one is sent to find out.
async function canNotify() {
  try {
    if (await Notification.requestPermission() !== "granted") throw new Error("Not allowed.");
    notify(notifySwitch.textContent);
    return true;
  } catch {
    showRefusal(notifySwitch.dataset.refused);
    return false;
  }
}

function set(button, on) {
  button.setAttribute("aria-pressed", String(on));
  remember("localStorage", button.id, on);
}

// Browsers offer notifications only on https.
if (notifySwitch && isSecureContext && window.Notification) {
  notifySwitch.hidden = false;
  const show = () => {
    const isWanted = recall("localStorage", "notify") === true;
    notifySwitch.setAttribute(
      "aria-pressed",
      String(isWanted && Notification.permission === "granted"),
    );
  };
  show();
  addEventListener("storage", show);
  notifySwitch.onclick = async () => set(notifySwitch, !isOn(notifySwitch) && await canNotify());
}
