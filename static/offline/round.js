// Checks one round from the fields of the form.
import { showAmount } from "../fair/amounts.js";
import { COUNTED_SEEDS, LONGEST_CHAIN, chainPoint, crowdPoint, walk } from "../fair/crash.js";
import { sha256 } from "../fair/hashes.js";
import { plainTerms } from "../fair/language.js";
import { replay } from "../fair/replay.js";
import { seedPair } from "../fair/stream.js";
import { joined, phrase } from "../fair/words.js";
import { amountIn, hashIn, listed, wholeIn, wrong } from "./fields.js";
import { isShortened, serverSeedIn } from "./seeds.js";

const MOST_MOVES = 2_000;
const MOST_SEARCHED = 100_000;
const CLAIMS = { claimed: phrase("The result was not checked."), payout: phrase("The payout was not checked.") };

// A check is true, false, or null where what it needs was not given.
const check = (ok, passed, failed, missing) => ({ ok, text: ok === null ? missing : ok ? passed : failed });

async function commitmentCheck(fields) {
  const commitment = hashIn(fields, "commitment", { optional: true });
  const hashed = await sha256(fields.server_seed.trim());
  return check(
    commitment ? hashed === commitment : null,
    phrase("The server seed hashes to the commitment."),
    phrase("The server seed hashes to {hashed}, not to the commitment.", { hashed }),
    phrase("Give the commitment, to show that the seed was fixed in advance."),
  );
}

/** With no count of links, a hash that is not found may only lie further back. */
async function searchFor(earlier, hash) {
  for (let links = 1; links <= MOST_SEARCHED; links++) {
    hash = await sha256(hash);
    if (hash === earlier) return check(true, phrase("The round hash leads to the earlier hash, at link {links}.", { links }));
  }
  const text = phrase("The earlier hash is not within {most} links. Give the number of links, to settle it.", { most: MOST_SEARCHED });
  return { ok: null, isCutOff: true, text };
}

async function linkCheck(fields, hash) {
  const earlier = hashIn(fields, "previous_hash", { optional: true });
  if (earlier && !fields.links.trim()) return searchFor(earlier, hash);
  const links = earlier && Number(wholeIn(fields, "links", 1, LONGEST_CHAIN));
  return check(
    earlier ? (await walk(hash, links)) === earlier : null,
    phrase("The round hash leads to the earlier hash."),
    phrase("The round hash does not lead to the earlier hash in that many links."),
    phrase("Give an earlier hash, to show that this round is on the chain."),
  );
}

async function chainRound(fields) {
  const hash = hashIn(fields, "hash");
  const point = await chainPoint(hash, fields.salt.trim());
  return { tie: await linkCheck(fields, hash), outcomes: [showAmount(point, 2)] };
}

async function crowdRound(fields) {
  const seeds = listed(fields.client_seeds);
  if (seeds.length > COUNTED_SEEDS) throw wrong("client_seeds", phrase("Only the first three seeds count."));
  if (!seeds.every((seed) => /^[0-9a-f]{20}$/.test(seed))) throw wrong("client_seeds", phrase("A seed is 20 lower-case hex digits."));
  const point = await crowdPoint(fields.server_seed.trim(), seeds);
  return { tie: await commitmentCheck(fields), outcomes: [showAmount(point, 2)] };
}

async function pairRound(fields, game, offered) {
  const moves = listed(plainTerms(fields.moves ?? "").toLowerCase());
  if (moves.length > MOST_MOVES) throw wrong("moves", phrase("The limit is {most} moves.", { most: MOST_MOVES }));
  const edge = fields.edge.trim() ? amountIn(fields, "edge", 2) : showAmount(BigInt(offered.edge), 2);
  const rules = "rules" in fields ? Number(wholeIn(fields, "rules", 1, 1_000)) : 1;
  const terms = { rules, edge, max_profit: amountIn(fields, "max_profit", 2) };
  const params = { ...fields };
  for (const name of listed(offered.numbers)) params[name] = amountIn(fields, name, 6);
  const round = { game: fields.game, terms, moves, params, stake: amountIn(fields, "stake", 2) };
  const draws = await seedPair(fields.server_seed.trim(), fields.client_seed);
  const draw = draws(wholeIn(fields, "nonce", 0, 2n ** 63n - 1n));
  try {
    const played = await replay(game, round, draw);
    const claimsMore = fields.payout.trim() || listed(fields.claimed).length > played.outcomes.length;
    if (game.run && !moves.length && claimsMore) throw wrong("moves", phrase("Give the moves too: the result depends on them."));
    return { tie: await commitmentCheck(fields), ...played };
  } catch (error) {
    throw error.code === "moves" ? wrong("moves", error.message) : error;
  }
}

function claimCheck(fields, game, outcomes) {
  let claimed = listed(plainTerms(fields.claimed)).join().toLowerCase();
  if (claimed && !game?.run) claimed = amountIn(fields, "claimed", 2);
  return check(
    claimed ? claimed === outcomes.join().toLowerCase() : null,
    phrase("The result is the one you were shown."),
    phrase("The result is not the one you were shown."),
    phrase("Give the result you were shown, to compare it."),
  );
}

function payoutCheck(fields, payout) {
  const received = amountIn(fields, "payout", 6);
  const due = payout ?? phrase("nothing yet");
  return check(received === payout, phrase("The payout is right."), phrase("You received {received}, but the rules pay {due}.", { received, due }));
}

function judge(checks, withPayout) {
  if (checks.some(({ ok }) => ok === false)) return ["mismatch", phrase("Mismatch: this round does not check out.")];
  if (checks.some(({ isCutOff }) => isCutOff)) return ["incomplete", phrase("Incomplete: the round was not tied to its chain.")];
  if (checks.some(({ ok }) => ok === null)) return ["computed", phrase("Computed only: there is not enough here to verify the round.")];
  if (withPayout) return ["verified", phrase("Verified: the result and the payout follow from what the house had committed to.")];
  return ["verified", phrase("Verified: the result follows from what the house had committed to.")];
}

function withoutResult(fields, summary) {
  const given = Object.keys(CLAIMS).filter((name) => fields[name]?.trim());
  const lines = given.map((name) => ({ level: "gap", text: CLAIMS[name] }));
  return { verdict: "incomplete", summary, lines };
}

/** `offered` is the data on the game's option: its usual `edge` in hundredths, and which params are `numbers`. */
export async function checkRound(typed, games, offered) {
  const isChain = typed.game === "chain";
  if (isChain && isShortened(typed.salt.trim())) return withoutResult(typed, phrase("Incomplete: the salt is shortened. Copy the whole of it."));
  const { seed, repair, obstacle } = isChain ? {} : await serverSeedIn(typed);
  if (obstacle) return withoutResult(typed, obstacle);
  const fields = { ...typed, server_seed: seed };
  const game = games.get(fields.game);
  const compute = { chain: chainRound, crowd: crowdRound }[fields.game] ?? pairRound;
  const { tie, outcomes, status, multiplier, payout } = await compute(fields, game, offered);
  const checks = [tie, claimCheck(fields, game, outcomes)];
  if (fields.payout?.trim()) checks.push(payoutCheck(fields, payout));

  const facts = [outcomes.length ? phrase("Result: {outcomes}", { outcomes: outcomes.join(", ") }) : phrase("Result: nothing is drawn before the first move")];
  if (payout) facts.push(phrase("The round is {status} at ×{multiplier} and pays {payout}.", { status, multiplier, payout }));
  else if (status) facts.push(phrase("The round is {status} at ×{multiplier}.", { status, multiplier }));
  if (isChain) facts.push(phrase("The salt is taken on trust: compare it with the one published for this chain."));
  const lines = checks.map(({ ok, text }) => ({ text, level: ok === null ? "gap" : ok ? "pass" : "failure" }));
  const [verdict, summary] = judge(checks, Boolean(fields.payout?.trim()));
  return { verdict, summary: joined([repair, summary]), facts, lines };
}
