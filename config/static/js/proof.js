// Checks the computer's secret against its fingerprint, and against the cards that it played.
import { sha256 } from "./sha256.js";
import { recall } from "./storage.js";

const { game, cards } = document.getElementById("proof").dataset;
const reveal = document.getElementById("reveal");
const commitment = document.getElementById("commitment").textContent;
const seenAtTheDeal = recall("sessionStorage", `commitment:${game}`) ?? commitment;

function holds(secret) {
  const sealedRound = Number(secret.split(":")[1]);
  const played = cards.split(" ").filter(Boolean);
  const keptToIt = played.every((card, i) => (card !== "citizen") === (i + 1 === sealedRound));
  return keptToIt && commitment === seenAtTheDeal && sha256(secret) === commitment;
}

function check() {
  const verdict = holds(reveal.value.trim());
  document.getElementById("proof-holds").hidden = !verdict;
  document.getElementById("proof-fails").hidden = verdict;
}

reveal.addEventListener("input", check);
check();
