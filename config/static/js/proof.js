// Checks the computer's secret against its fingerprint, and against the cards that it played.
import { seenOf } from "./fingerprints.js";
import { sha256 } from "./sha256.js";

const { game, cards } = document.getElementById("proof").dataset;
const reveal = document.getElementById("reveal");
const seen = seenOf(game);

function verdictOn(secret) {
  const sealedRound = Number(secret.split(":")[1]);
  const played = cards.split(" ").filter(Boolean);
  const keptToIt = played.every((card, i) => (card !== "citizen") === (i + 1 === sealedRound));
  const commitment = seen?.commitment ?? document.getElementById("commitment").textContent;
  if (!keptToIt || sha256(secret) !== commitment) return "proof-fails";
  if (!seen) return "proof-unseen";
  return seen.rounds ? "proof-holds-since" : "proof-holds";
}

function check() {
  const verdict = verdictOn(reveal.value.trim());
  for (const notice of document.querySelectorAll("#proof .notice")) {
    notice.hidden = notice.id !== verdict;
  }
}

if (seen) {
  document.querySelector("#remembered code").textContent = seen.commitment;
  document.getElementById("remembered").hidden = false;
}
reveal.addEventListener("input", check);
check();
