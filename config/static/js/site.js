// What every page needs. Without it the site still works, by whole pages.
import "./alerts.js";
import "./awake.js";
import "./forms.js";
import "./menu.js";
import "./presses.js";
import "./summons.js";
import "./times.js";
import { watch } from "./live.js";

document.addEventListener("htmx:afterSettle", watch);
watch();
document.documentElement.classList.toggle("shares", Boolean(navigator.share));
// Until here, and for good if a script failed to load, the page offers its Refresh link.
document.documentElement.classList.add("is-live");
