// Words for a screen reader, and the bar that reports trouble with the connection.
const REFUSAL_MS = 10000;
const bar = document.getElementById("trouble");
// Each part of the page that is in trouble, and of what kind.
const troubles = new Map();
let refusal = "";
let clearing;

export function announce(text) {
  const [announcer, words] = [
    document.getElementById("announcer"),
    text.replace(/\s+/g, " ").trim(),
  ];
  if (announcer.textContent !== words) announcer.textContent = words;
}

export function showTrouble(kind, part) {
  troubles.set(part, kind);
  draw();
}

export const isInTrouble = (part) => troubles.has(part);

export function clearTrouble(part) {
  troubles.delete(part);
  draw();
}

// With no words it says that no answer came, and with empty ones it clears the last refusal.
export function showRefusal(text = bar.dataset.unanswered) {
  clearTimeout(clearing);
  refusal = text;
  if (text) clearing = setTimeout(() => showRefusal(""), REFUSAL_MS);
  draw();
}

function draw() {
  const kind = ["sending", "offline"].find((each) => [...troubles.values()].includes(each));
  const text = refusal || (kind ? bar.dataset[kind] : "");
  bar.classList.toggle("shown", Boolean(text));
  if (bar.textContent !== text) bar.textContent = text;
}
