// The fanfare as the crown lands. A tap on the scene shows all of it at once.
import { sound } from "./sounds.js";

const scene = document.getElementById("coronation");
const [descent] = scene.querySelector(".art-crown").getAnimations();

scene.addEventListener("click", () => {
  for (const animation of scene.getAnimations({ subtree: true })) animation.finish();
});
await descent?.finished;
sound("upset", "win", "coins");
