// Says that it is your turn: in the title, with a quiet sound, and by notification if asked for.
import { recall, remember } from "./storage.js";

const plainTitle = document.title;
const [soundSwitch, notifySwitch] = ["sound", "notify"].map((id) => document.getElementById(id));
const isOn = (button) => button?.getAttribute("aria-pressed") === "true";
const badge = () =>
  ["span", "b"].map((part) => document.querySelector(`#badge-link ${part}`)?.textContent);

let [lastWords, lastCount] = badge();
let speaker;

document.addEventListener("live:shown", () => {
  const [words, count] = badge();
  document.title = words ? `● ${words} · ${plainTitle}` : plainTitle;
  if (words && (words !== lastWords || Number(count) > Number(lastCount))) alertOf(words);
  [lastWords, lastCount] = [words, count];
});

function alertOf(words) {
  try {
    if (isOn(soundSwitch)) chime();
    if (isOn(notifySwitch) && document.hidden) {
      new Notification(words, { body: plainTitle, tag: "turn" }).onclick = () => focus();
    }
  } catch {
    // A browser may refuse either, and the title still tells.
  }
}

function chime() {
  // Until a page has been touched it may not sound, and would play this late.
  if (!navigator.userActivation?.hasBeenActive) return;
  speaker ??= new AudioContext();
  const [tone, volume, now] = [
    speaker.createOscillator(),
    speaker.createGain(),
    speaker.currentTime,
  ];
  tone.frequency.value = 660;
  volume.gain.setValueAtTime(0.06, now);
  volume.gain.exponentialRampToValueAtTime(0.0001, now + 0.35);
  tone.connect(volume).connect(speaker.destination);
  tone.start(now);
  tone.stop(now + 0.35);
}

function set(button, on) {
  button.setAttribute("aria-pressed", String(on));
  remember("localStorage", button.id, on);
}

if (soundSwitch) {
  soundSwitch.setAttribute("aria-pressed", String(recall("localStorage", "sound") ?? true));
  soundSwitch.onclick = () => set(soundSwitch, !isOn(soundSwitch));
  // Browsers offer notifications only on https.
  if (isSecureContext && window.Notification) {
    const allowed = Notification.permission === "granted";
    notifySwitch.hidden = false;
    notifySwitch.setAttribute(
      "aria-pressed",
      String(allowed && recall("localStorage", "notify") === true),
    );
    notifySwitch.onclick = async () =>
      set(
        notifySwitch,
        !isOn(notifySwitch) && (await Notification.requestPermission()) === "granted",
      );
  }
}
