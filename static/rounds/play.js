// The bet panel that all games share.
import "./unsent-edits.js";
import { local } from "../fair/language.js";
import { clamp, fixed, hundredths } from "../ui/amounts.js";

const MIN_STAKE = 10n;
const MAX_STAKE = 1_000_000n;

document.addEventListener("click", ({ target }) => {
  const scale = target.closest("[data-scale]")?.dataset.scale;
  if (!scale) return;
  const input = document.getElementById("id_stake");
  const stake = hundredths(input.value);
  if (stake === null) return;
  input.value = local(fixed(clamp(scale === "half" ? stake / 2n : stake * 2n, MIN_STAKE, MAX_STAKE), 2));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
