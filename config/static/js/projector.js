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
  const names = [...scene.querySelectorAll("bdi span")];
  for (const name of names) {
    name.textContent = name.title ||= name.textContent;
    name.style.fontSize = "";
  }
  // A long name first takes a second line, if the wall has room for that.
  wall.style.setProperty("--fit", 1);
  scene.classList.add("roomy");
  scene.classList.toggle("roomy", scene.scrollHeight <= scene.clientHeight);
  for (let scale = 1; scale > 0.3; scale *= 0.93) {
    wall.style.setProperty("--fit", scale);
    if (scene.scrollHeight <= scene.clientHeight) break;
  }
  const whole = names.map((name) => name.title);
  for (const name of names.filter(overflows)) name.textContent = shortened(name.title, whole);
  for (let size = 0.9; size > 0.25; size -= 0.1) {
    for (const name of names.filter(overflows)) name.style.fontSize = `${size}em`;
  }
}

const overflows = (name) => name.scrollWidth > name.clientWidth;

// Its last word is cut to as few letters as no other name begins with.
function shortened(name, all) {
  const letters = [...name];
  const lastSpace = letters.lastIndexOf(" ");
  for (let end = lastSpace + 2; lastSpace > 0 && end < letters.length - 1; end++) {
    const start = letters.slice(0, end).join("");
    if (!all.some((other) => other !== name && other.startsWith(start))) return `${start}.`;
  }
  return name;
}

document.addEventListener("live:shown", fit);
addEventListener("resize", fit);
fit();
