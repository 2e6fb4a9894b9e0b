// Words for a screen reader, and the bar that reports trouble with the connection.
const bar = document.getElementById("trouble");
let clearing;

export function announce(text) {
  document.getElementById("announcer").textContent = text.replace(/\s+/g, " ").trim();
}

export function showTrouble(kind, text = bar.dataset[kind]) {
  // "That did not reach the server" says more than "offline", so it stays.
  if (kind === "offline" && bar.textContent) return;
  clearTimeout(clearing);
  bar.dataset.kind = kind;
  bar.textContent = text;
  if (kind !== "offline") clearing = setTimeout(clearTrouble, 10000);
}

export function clearTrouble(onlyKind) {
  if (!onlyKind || bar.dataset.kind === onlyKind) bar.textContent = "";
}
