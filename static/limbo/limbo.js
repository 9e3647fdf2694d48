// The chance of reaching a target is rtp / target, so either gives the other.
import { clamp, fixed, hundredths, percent, units } from "../ui/amounts.js";
import { byId, priceWith } from "../rounds/quote.js";

const LOWEST = 101n;
const HIGHEST = 100_000_000n;

priceWith((edited, rtp) => {
  const chance = edited === "chance" && units(byId("chance").value, 6);
  if (chance) byId("id_target").value = fixed(clamp((rtp * 1_000_000n) / chance, LOWEST, HIGHEST), 2);
  const target = hundredths(byId("id_target").value);
  if (target === null || target < LOWEST || target > HIGHEST) {
    if (edited !== "chance") byId("chance").value = "";
    return null;
  }
  if (edited !== "chance") byId("chance").value = percent(rtp, 100n * target, 6).replace(/0{1,4}$/, "");
  return { ways: rtp, of: 100n * target, multiplier: 100n * target };
});
