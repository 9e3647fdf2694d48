// Target, chance, multiplier and slider are four views of one number: the winning rolls.
import { clamp, fixed, hundredths, units } from "../ui/amounts.js";
import { WHOLE, byId, priceWith } from "../rounds/quote.js";

const ROLLS = 10_000n;

priceWith((edited, rtp) => {
  const under = byId("id_side").value === "under";
  const mirrored = (value) => (value === null || under ? value : ROLLS - value);
  const most = (rtp * 100n) / 101n;
  const allowed = (ways) => (ways === null ? null : clamp(ways, 1n, most));
  const read = {
    slider: () => allowed(mirrored(hundredths(byId("slider").value))),
    chance: () => allowed(hundredths(byId("chance").value)),
    id_side: () => read.chance(), // changing sides keeps the chance
    multiplier() {
      const wanted = units(byId("multiplier").value, 4);
      return wanted ? allowed((rtp * WHOLE) / wanted) : null;
    },
  };
  const ways = (edited in read && read[edited]()) || mirrored(hundredths(byId("id_target").value));
  if (ways === null || ways !== allowed(ways)) return null;

  const multiplier = (rtp * WHOLE) / ways;
  const target = fixed(mirrored(ways), 2);
  const shown = { id_target: target, chance: fixed(ways, 2), multiplier: fixed(multiplier, 4) };
  for (const [id, text] of Object.entries(shown)) if (id !== edited) byId(id).value = text;
  byId("slider").value = target;
  byId("bar-under").setAttribute("width", `${target}%`);
  byId("bar-under").classList.toggle("wins", under);
  byId("bar-all").classList.toggle("wins", !under);
  return { ways, of: ROLLS, multiplier };
});
