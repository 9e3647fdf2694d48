// Target, chance, multiplier and slider are four views of one number: the winning rolls.
import { local } from "../fair/language.js";
import { clamp, decimal, factor, fixed, hundredths } from "../ui/amounts.js";
import { BRIEF_MS, onResult } from "../rounds/motion.js";
import { WHOLE, priceWith } from "../rounds/quote.js";
import { byId } from "../ui/dom.js";

const ROLLS = 10_000n;

priceWith((edited, rtp) => {
  const under = byId("id_side").value === "under";
  const mirrored = (value) => (value === null || under ? value : ROLLS - value);
  const most = (rtp * 100n) / 101n;
  const read = {
    id_target: () => mirrored(hundredths(byId("id_target").value)),
    slider: () => clamp(mirrored(decimal(byId("slider").value, 2)), 1n, most),
    chance: () => hundredths(byId("chance").value),
    id_side: () => read.chance() ?? read.id_target(), // changing sides keeps the chance
    multiplier() {
      const wanted = factor(byId("multiplier").value, 4);
      return wanted ? (rtp * WHOLE) / wanted : null;
    },
  };
  const ways = (read[edited] ?? read.id_target)();
  if (ways === null || ways < 1n || ways > most) {
    for (const id of ["chance", "multiplier"]) if (id !== edited) byId(id).value = "";
    return null;
  }

  const multiplier = (rtp * WHOLE) / ways;
  const target = fixed(mirrored(ways), 2);
  const shown = { id_target: target, chance: fixed(ways, 2), multiplier: fixed(multiplier, 4) };
  for (const [id, text] of Object.entries(shown)) if (id !== edited) byId(id).value = local(text);
  byId("slider").value = target;
  byId("bar-under").setAttribute("width", `${target}%`);
  byId("bar-under").classList.toggle("wins", under);
  byId("bar-all").classList.toggle("wins", !under);
  return { ways, of: ROLLS, multiplier };
});

const rolled = () => document.querySelector(".marker")?.x.baseVal.value;
let before = 0;
document.addEventListener("htmx:beforeSwap", () => (before = rolled() ?? 0));
onResult(() => {
  const slide = { translate: [`${before - rolled()}px`, "0px"] };
  document.querySelector(".marker path").animate(slide, { duration: BRIEF_MS, easing: "ease-out" });
});
