// Tells a server seed that was copied badly from one that is false.
import { sha256 } from "../fair/hashes.js";
import { allOf, phrase } from "../fair/words.js";
import { hashIn } from "./fields.js";

const TIDYINGS = [
  [phrase("an invisible character"), (text) => text.replace(/\p{Cf}/gu, "")],
  [phrase("a stray space"), (text) => text.replace(/\s/g, "")],
  [phrase("stray quotes"), (text) => text.replace(/["'“”‘’]/g, "")],
  [phrase("upper case where lower case belongs"), (text) => text.toLowerCase()],
];

/** The house's seeds and salts have 64 hex digits or more. */
export const isShortened = (text) => /…|\.\.\.|^[0-9a-f]{0,63}$/i.test(text);

/** The `seed` to use, with the `repair` that its hash proves; or the `obstacle` to any result. */
export async function serverSeedIn(fields) {
  const commitment = hashIn(fields, "commitment", { optional: true });
  let seed = fields.server_seed;
  if ((await sha256(seed)) === commitment) return { seed };
  const causes = [];
  for (const [cause, tidy] of TIDYINGS) {
    if (tidy(seed) === seed) continue;
    seed = tidy(seed);
    causes.push(cause);
    if ((await sha256(seed)) !== commitment) continue;
    return { seed, repair: phrase("The server seed was copied with {causes}. Its hash proves the repair.", { causes: allOf(causes) }) };
  }
  if (commitment && seed === commitment) {
    return { obstacle: phrase("Incomplete: this is the seed's hash, not the seed. The seed stays secret until you rotate it, or the round crashes.") };
  }
  if (isShortened(seed)) return { obstacle: phrase("Incomplete: the server seed is shortened. Copy all 64 digits of it.") };
  return { seed: /^[0-9a-f]{64}$/.test(seed) ? seed : fields.server_seed };
}
