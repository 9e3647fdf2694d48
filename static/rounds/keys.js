// Keyboard play: off until switched on. A button names its key in `data-key`.
import { byId, orNull } from "../ui/dom.js";

const STORED_AS = "fairhand.keys";
const toggle = byId("keys");
const apply = () => document.documentElement.classList.toggle("keys", toggle.checked);

toggle.checked = orNull(() => localStorage.getItem(STORED_AS)) === "on";
apply();

toggle.addEventListener("change", () => {
  apply();
  orNull(() => localStorage.setItem(STORED_AS, toggle.checked ? "on" : "off"));
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("select, textarea, input:not([type=checkbox], [type=range])");
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (!toggle.checked || typing || chord || event.repeat) return;
  const button = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]:enabled`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
