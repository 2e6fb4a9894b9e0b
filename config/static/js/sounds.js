// The site's sounds, which are all made here with Web Audio, and their switch.
import { recall, remember } from "./storage.js";

const VOLUME = 0.07;
// A sound that cannot start within this time would be out of step.
const LATEST_MS = 300;
// The chime keeps step with nothing, so it can wait for a slow speaker.
const LATEST_CHIME_MS = 5000;
// A running speaker drains a phone's battery, and keeps its audio from other apps.
const IDLE_MS = 5000;
const soundSwitch = () => document.getElementById("sound");
// Thirty phones in one classroom start silent, so a room has a setting of its own.
const inRoom = soundSwitch()?.hasAttribute("data-in-room");
const setting = inRoom ? "room-sound" : "sound";
let isOn, speaker, resting;

// Each is given its start, and returns how many seconds the next one should wait.
const SOUNDS = {
  chime: (at) => tune(at, [660], 0.3),
  bite: (at) => noise(at + 0.06, 1400, 0.07) + noise(at + 0.26, 900, 0.09),
  skip: (at) => tone(at, 0.3, 300, 900),
  poison: (at) => tone(at + 0.1, 0.6, 320, 60, "sawtooth"),
  card: (at) => noise(at, 500, 0.08),
  turn: (at) => noise(at, 3000, 0.12),
  coins: (at) => tune(at, [1976, 2637, 2093, 2794, 2349], 0.06),
  win: (at) => tune(at, [523, 659, 784, 1047], 0.1),
  loss: (at) => tune(at, [392, 330, 262], 0.16),
  upset: (at) => noise(at, 5000, 0.9) && tone(at, 0.4, 130, 45, "square"),
};

// Plays them one after another.
export async function sound(...names) {
  // Chromium lets a tap on an earlier page count.
  const mayStart = speaker || navigator.userActivation?.hasBeenActive;
  if (!isOn || !mayStart || !names.some((name) => name in SOUNDS)) return;
  const latest = performance.now() + (names.includes("chime") ? LATEST_CHIME_MS : LATEST_MS);
  await wake();
  if (speaker?.state !== "running" || performance.now() > latest) return;
  names.reduce((at, name) => at + (SOUNDS[name]?.(at) ?? 0), speaker.currentTime);
}

function tune(at, pitches, step) {
  pitches.forEach((pitch, index) => tone(at + index * step, step + 0.15, pitch));
  return pitches.length * step;
}

function tone(at, seconds, from, to = from, type = "triangle") {
  const source = new OscillatorNode(speaker, { type });
  source.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
  return play(source, source, at, seconds, VOLUME);
}

function noise(at, frequency, seconds) {
  const buffer = speaker.createBuffer(1, seconds * speaker.sampleRate, speaker.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(speaker, { buffer });
  const band = source.connect(new BiquadFilterNode(speaker, { type: "bandpass", frequency }));
  // The filter lets little through, so it starts louder.
  return play(source, band, at, seconds, VOLUME * 4);
}

function play(source, output, at, seconds, volume) {
  const fade = new GainNode(speaker);
  fade.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + seconds);
  output.connect(fade).connect(speaker.destination);
  source.start(at);
  source.stop(at + seconds);
  return seconds;
}

// Safari lets a page sound only if its context is made, or resumed, during a tap.
async function wake() {
  if (!isOn || !soundSwitch() || !window.AudioContext) return;
  speaker ??= new AudioContext();
  clearTimeout(resting);
  resting = setTimeout(() => speaker.suspend(), IDLE_MS);
  if (speaker.state !== "running") await speaker.resume().catch(() => {});
}
for (const name of ["touchend", "click", "keydown"]) addEventListener(name, wake, true);

function turn(on) {
  isOn = on;
  soundSwitch()?.setAttribute("aria-pressed", String(on));
  if (!on) speaker?.suspend();
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#sound")) return;
  turn(!isOn);
  remember("localStorage", setting, isOn);
  wake().then(() => sound("card"));
});

// The switch holds for all of a browser's tabs.
const follow = () => turn(recall("localStorage", setting) ?? !inRoom);
addEventListener("storage", follow);
follow();
