// Checks one round from the fields of the form.
import { parseAmount, showAmount } from "../fair/amounts.js";
import { COUNTED_SEEDS, LONGEST_CHAIN, chainPoint, crowdPoint, walk } from "../fair/crash.js";
import { sha256 } from "../fair/hashes.js";
import { replay } from "../fair/replay.js";
import { seedPair } from "../fair/stream.js";
import { amountIn, hashIn, listed, wholeIn, wrong } from "./fields.js";
import { isShortened, serverSeedIn } from "./seeds.js";

const MOST_MOVES = 2_000;
const MOST_SEARCHED = 100_000;
const CLAIMS = { claimed: "result", payout: "payout" };

// A check is true, false, or null where what it needs was not given.
const check = (ok, passed, failed, missing) => ({ ok, text: ok === null ? missing : ok ? passed : failed });

async function commitmentCheck(fields) {
  const commitment = hashIn(fields, "commitment", { optional: true });
  const hashed = await sha256(fields.server_seed.trim());
  return check(
    commitment ? hashed === commitment : null,
    "The server seed hashes to the commitment.",
    `The server seed hashes to ${hashed}, not to the commitment.`,
    "Give the commitment, to show that the seed was fixed in advance.",
  );
}

/** With no count of links, a hash that is not found may only lie further back. */
async function searchFor(earlier, hash) {
  for (let links = 1; links <= MOST_SEARCHED; links++) {
    hash = await sha256(hash);
    if (hash === earlier) return check(true, `The round hash leads to the earlier hash, at link ${links}.`);
  }
  const text = `The earlier hash is not within ${MOST_SEARCHED} links. Give the number of links, to settle it.`;
  return { ok: null, isCutOff: true, text };
}

async function linkCheck(fields, hash) {
  const earlier = hashIn(fields, "previous_hash", { optional: true });
  if (earlier && !fields.links.trim()) return searchFor(earlier, hash);
  const links = earlier && Number(wholeIn(fields, "links", 1, LONGEST_CHAIN));
  return check(
    earlier ? (await walk(hash, links)) === earlier : null,
    "The round hash leads to the earlier hash.",
    "The round hash does not lead to the earlier hash in that many links.",
    "Give an earlier hash, to show that this round is on the chain.",
  );
}

async function chainRound(fields) {
  const hash = hashIn(fields, "hash");
  const point = await chainPoint(hash, fields.salt.trim());
  return { tie: await linkCheck(fields, hash), outcomes: [showAmount(point, 2)] };
}

async function crowdRound(fields) {
  const seeds = listed(fields.client_seeds);
  if (seeds.length > COUNTED_SEEDS) throw wrong("client_seeds", "Only the first three seeds count.");
  if (!seeds.every((seed) => /^[0-9a-f]{20}$/.test(seed))) throw wrong("client_seeds", "A seed is 20 lower-case hex digits.");
  const point = await crowdPoint(fields.server_seed.trim(), seeds);
  return { tie: await commitmentCheck(fields), outcomes: [showAmount(point, 2)] };
}

async function pairRound(fields, game, offered) {
  const moves = listed((fields.moves ?? "").toLowerCase());
  if (moves.length > MOST_MOVES) throw wrong("moves", `The limit is ${MOST_MOVES} moves.`);
  const edge = fields.edge.trim() ? amountIn(fields, "edge", 2) : offered.edge;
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
    if (game.run && !moves.length && claimsMore) throw wrong("moves", "Give the moves too: the result depends on them.");
    return { tie: await commitmentCheck(fields), ...played };
  } catch (error) {
    throw error.code === "moves" ? wrong("moves", error.message) : error;
  }
}

function claimCheck(fields, game, outcomes) {
  let claimed = listed(fields.claimed).join().toLowerCase();
  if (claimed && !game?.run) {
    claimed = showAmount(parseAmount(amountIn(fields, "claimed", 2), 2), 2);
  }
  return check(
    claimed ? claimed === outcomes.join().toLowerCase() : null,
    "The result is the one you were shown.",
    "The result is not the one you were shown.",
    "Give the result you were shown, to compare it.",
  );
}

function payoutCheck(fields, payout) {
  const received = showAmount(parseAmount(amountIn(fields, "payout", 6), 6), 6);
  const due = payout ?? "nothing yet";
  return check(received === payout, "The payout is right.", `You received ${received}, but the rules pay ${due}.`);
}

function judge(checks, covered) {
  if (checks.some(({ ok }) => ok === false)) return ["mismatch", "Mismatch: this round does not check out."];
  if (checks.some(({ isCutOff }) => isCutOff)) return ["incomplete", "Incomplete: the round was not tied to its chain."];
  if (checks.some(({ ok }) => ok === null)) return ["computed", "Computed only: there is not enough here to verify the round."];
  return ["verified", `Verified: ${covered} from what the house had committed to.`];
}

function withoutResult(fields, why) {
  const given = Object.keys(CLAIMS).filter((name) => fields[name]?.trim());
  const lines = given.map((name) => ({ level: "gap", text: `The ${CLAIMS[name]} was not checked.` }));
  return { verdict: "incomplete", summary: `Incomplete: ${why}`, lines };
}

/** `offered` is the data on the game's option: its usual `edge`, and which params are `numbers`. */
export async function checkRound(typed, games, offered) {
  const isChain = typed.game === "chain";
  if (isChain && isShortened(typed.salt.trim())) return withoutResult(typed, "the salt is shortened. Copy the whole of it.");
  const { seed, repair, obstacle } = isChain ? {} : await serverSeedIn(typed);
  if (obstacle) return withoutResult(typed, obstacle);
  const fields = { ...typed, server_seed: seed };
  const game = games.get(fields.game);
  const compute = { chain: chainRound, crowd: crowdRound }[fields.game] ?? pairRound;
  const { tie, outcomes, status, multiplier, payout } = await compute(fields, game, offered);
  const checks = [tie, claimCheck(fields, game, outcomes)];
  if (fields.payout?.trim()) checks.push(payoutCheck(fields, payout));

  const facts = [`Result: ${outcomes.join(", ") || "nothing is drawn before the first move"}`];
  if (status) facts.push(`The round is ${status} at ×${multiplier}${payout ? ` and pays ${payout}` : ""}.`);
  if (isChain) facts.push("The salt is taken on trust: compare it with the one published for this chain.");
  const lines = checks.map(({ ok, text }) => ({ text, level: ok === null ? "gap" : ok ? "pass" : "failure" }));
  const [verdict, summary] = judge(checks, fields.payout?.trim() ? "the result and the payout follow" : "the result follows");
  return { verdict, summary: repair ? `${repair} ${summary}` : summary, facts, lines };
}
