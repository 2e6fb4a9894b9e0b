// What every page needs. Without it the site still works, by whole pages.
import "./forms.js";
import "./presses.js";
import "./times.js";
import { watch } from "./live.js";

const plainTitle = document.title;

document.addEventListener("live:shown", () => {
  const waiting = document.querySelector("#badge-link span")?.textContent;
  document.title = waiting ? `● ${waiting} · ${plainTitle}` : plainTitle;
});
document.addEventListener("htmx:afterSettle", watch);
watch();
// Until here, and for good if a script failed to load, the page offers its Refresh link.
document.documentElement.classList.add("is-live");
