// What every page needs. Without it the site still works, by whole pages.
import "./forms.js";
import "./times.js";
import { follow } from "./live.js";

const plainTitle = document.title;

function showWaitingInTitle() {
  const waiting = document.querySelector("#badge [data-title]")?.dataset.title;
  document.title = waiting ? `● ${waiting} · ${plainTitle}` : plainTitle;
}

document.addEventListener("htmx:afterSettle", () => {
  showWaitingInTitle();
  follow();
});
showWaitingInTitle();
follow();
