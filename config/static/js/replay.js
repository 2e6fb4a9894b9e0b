// Steps through a finished match by slider, buttons, arrow keys or autoplay.
import { announce } from "./notices.js";
import { showAddress } from "./storage.js";

const AUTOPLAY_MS = 1500;
const slider = document.getElementById("slider");
const autoplay = document.getElementById("autoplay");
const frame = () => document.getElementById("frame");
let playing = null;
let fetching = false;

// One request at a time: however fast the slider moves, the frame ends where it rests.
async function draw() {
  const step = slider.value;
  if (fetching || step === frame().dataset.step) return;
  fetching = true;
  const url = `${location.pathname}?step=${step}`;
  try {
    await htmx.ajax("get", `${url}&from=${frame().dataset.step}`, {
      source: slider,
      target: "#frame",
      swap: "outerHTML",
      select: "#frame",
      selectOOB: "#note,#advantage",
    });
  } catch {
    stop();
  }
  fetching = false;
  if (frame().dataset.step !== step) return;
  showAddress(url);
  announce(frame().dataset.announce);
  draw();
}

function goTo(step) {
  slider.value = step;
  return draw();
}

function stop() {
  clearInterval(playing);
  playing = null;
  autoplay.setAttribute("aria-pressed", "false");
}

function advance() {
  goTo(slider.valueAsNumber + 1);
  if (slider.value === slider.max) stop();
}

autoplay.addEventListener("click", () => {
  if (playing) return stop();
  autoplay.setAttribute("aria-pressed", "true");
  playing = setInterval(advance, AUTOPLAY_MS);
  if (slider.value === slider.max) goTo(0);
  else advance();
});

// The next step would replace a button between its press and its release.
document.addEventListener("pointerdown", ({ target }) => {
  if (target.closest("#note")) stop();
  if (target.closest("#note button")) slider.value = frame().dataset.step;
});

// A step that is on its way is not wanted once the slider is back at the one shown.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.target === frame() && slider.value === frame().dataset.step) event.preventDefault();
});

slider.addEventListener("input", () => {
  stop();
  draw();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-to], a[data-by]");
  if (!link) return;
  event.preventDefault();
  stop();
  goTo(link.dataset.to ?? slider.valueAsNumber + Number(link.dataset.by));
  // On a phone these links lie below the board and its note.
  if (!link.closest(".stepper")) scrollTo(0, 0);
});

document.addEventListener("click", (event) => {
  const chart = event.target.closest("#advantage");
  if (!chart) return;
  const { left, width } = chart.getBoundingClientRect();
  const [first, last] = [Number(chart.dataset.first), Number(chart.dataset.last)];
  stop();
  goTo(Math.round(first + ((last - first) * (event.clientX - left)) / width));
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.metaKey || event.target.matches("input, textarea")) return;
  stop();
  goTo(slider.valueAsNumber + by);
});
