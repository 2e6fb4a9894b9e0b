// The keys that a presenter's clicker sends, full screen, and type that fits.
const BUTTONS = {
  ArrowRight: "slide-on",
  PageDown: "slide-on",
  ArrowLeft: "slide-back",
  PageUp: "slide-back",
};

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.altKey || event.metaKey) return;
  const button = document.getElementById(BUTTONS[event.key]);
  if (!button) return;
  event.preventDefault();
  button.click();
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#full-screen")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
});

// However many names there are, and however long, they all stay on the wall.
function fit() {
  const [wall, scene] = [".wall", ".scene"].map((name) => document.querySelector(name));
  for (let scale = 1; scale > 0.3; scale *= 0.93) {
    wall.style.setProperty("--fit", scale);
    if (scene.scrollHeight <= scene.clientHeight) return;
  }
}
document.addEventListener("live:shown", fit);
addEventListener("resize", fit);
fit();
