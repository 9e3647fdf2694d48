// The chance of reaching a target is rtp / target, so either gives the other.
import { local } from "../fair/language.js";
import { HIGHEST_TARGET } from "../fair/terms.js";
import { decimal, fixed, hundredths, percent, units } from "../ui/amounts.js";
import { BRIEF_MS, onResult } from "../rounds/motion.js";
import { byId } from "../ui/dom.js";
import { priceWith } from "../rounds/quote.js";

const LOWEST = 101n;

priceWith((edited, rtp) => {
  const chance = units(byId("chance").value, 6);
  const target = edited === "chance" ? (chance ? (rtp * 1_000_000n) / chance : null) : hundredths(byId("id_target").value);
  if (target === null || target < LOWEST || target > HIGHEST_TARGET) {
    if (edited !== "chance") byId("chance").value = "";
    return null;
  }
  if (edited === "chance") byId("id_target").value = local(fixed(target, 2));
  if (edited !== "chance") byId("chance").value = percent(rtp, 100n * target, 6, 2);
  return { ways: rtp, of: 100n * target, multiplier: 100n * target };
});

// The count is drawn over the result, and takes as long whatever that is, so it teases nothing.
onResult(() => {
  const readout = byId("drawn");
  const climb = decimal(readout.querySelector("[data-outcome]").dataset.outcome, 2) - 100n;
  const began = performance.now();
  const frame = () => {
    const gone = Math.round(performance.now() - began);
    if (gone >= BRIEF_MS) return delete readout.dataset.counting;
    readout.dataset.counting = local(`×${fixed(100n + (climb * BigInt(gone)) / BigInt(BRIEF_MS), 2)}`);
    requestAnimationFrame(frame);
  };
  frame();
});
