// Says that it is your turn: in the title, with a quiet sound, and by notification if asked for.
import { showRefusal } from "./notices.js";
import { sound } from "./sounds.js";
import { recall, remember } from "./storage.js";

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

function alertOf(words) {
  try {
    sound("chime");
    if (isOn(notifySwitch) && document.hidden) {
      notify(words);
    }
  } catch {
    // A browser may refuse either, and the title still tells.
  }
}

function notify(words) {
  new Notification(words, { body: plainTitle, tag: "turn" }).onclick = () => focus();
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
  const allowed = Notification.permission === "granted";
  notifySwitch.hidden = false;
  notifySwitch.setAttribute(
    "aria-pressed",
    String(allowed && recall("localStorage", "notify") === true),
  );
  notifySwitch.onclick = async () => set(notifySwitch, !isOn(notifySwitch) && await canNotify());
}
