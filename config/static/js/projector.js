// Full screen, and the keys that a presenter's clicker sends.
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
