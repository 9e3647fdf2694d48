// Keyboard play: off until switched on. A button names its key in `data-key`.

const STORED_AS = "fairhand.keys";
const toggle = document.getElementById("keys");

function apply() {
  document.documentElement.classList.toggle("keys", toggle.checked);
}

try {
  toggle.checked = localStorage.getItem(STORED_AS) === "on";
} catch {
  toggle.checked = false; // storage is blocked, so the switch lasts for this page only
}
apply();

toggle.addEventListener("change", () => {
  apply();
  try {
    localStorage.setItem(STORED_AS, toggle.checked ? "on" : "off");
  } catch {
    // As above.
  }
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
