"""The JavaScript in static/fair against the Python, on the same seeded cases."""

import json
from collections import Counter
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest

from games.catalogue import GAMES
from games.crash import rules as crash
from games.fair.amounts import chips_text, hundredths_text, multiplier_text
from games.fair.refusal import Refusal
from games.fair.rules import Bet, Terms
from games.fair.stream import draws
from games.ui.modules import game_modules
from tests.browser.conftest import chromium
from tests.browser.doctoring import doctored, forgeries, other_hash, short_history
from tests.support.history import as_file, audited
from tests.support.play import random_params

STATIC = Path(__file__).parents[2] / "static"
REPLAYED = [slug for slug in GAMES if slug in game_modules()]
CLIENT_SEEDS = ["fairhand", "café 7", "cafe\u0301", "运气", "🎲🃏", " a-1-2 ", "שלום", "x" * 64]

REPLAY = """async (cases, games) => {
  const [{ replay }, { seedPair }, { chainPoint, crowdPoint }, { Refused }] = await Promise.all(
    ["replay", "stream", "crash", "terms"].map((name) => import(`/fair/${name}.js`)));
  return Promise.all(cases.map(async (c) => {
    if (c.game === "chain") return String(await chainPoint(c.hash, c.salt));
    if (c.game === "crowd") return String(await crowdPoint(c.server_seed, c.client_seeds));
    try {
      return await replay(games.get(c.game), c, (await seedPair(c.server_seed, c.client_seed))(c.nonce));
    } catch (error) {
      if (error instanceof Refused) return `refused ${error.code}`;
      throw error;
    }
  }));
}"""
AUDIT = """async ([files, options], games) => {
  const { auditRecords } = await import("/fair/audit.js");
  const { parseExport } = await import("/fair/export.js");
  const { Unreadable } = await import("/fair/amounts.js");
  return Promise.all(files.map(async (text) => {
    try {
      return await auditRecords(parseExport(text), games, options);
    } catch (error) {
      if (error instanceof Unreadable) return { verdict: "invalid", findings: [] };
      throw error;
    }
  }));
}"""


def in_chromium(function, *arguments):
    """One result for each argument. The modules come from disk, with no server."""
    with chromium() as browser:
        page = browser.new_page()
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
        page.route(
            "**/*.js",
            lambda route: route.fulfill(path=f"{STATIC}{urlsplit(route.request.url).path}"),
        )
        page.goto("http://localhost/")
        # As one text, which crosses far faster than a structure.
        call = f"""async (text) => {{
          const games = new Map();
          for (const slug of {REPLAYED}) games.set(slug, await import(`/fair/games/${{slug}}.js`));
          return JSON.stringify(await ({function})(JSON.parse(text), games));
        }}"""
        return [json.loads(page.evaluate(call, json.dumps(each))) for each in arguments]


def random_bet(random, game):
    params = random_params(GAMES[game], random)
    if game == "dice":
        target = random.choice([0, 1, 198, 9_802, 9_803, 9_999, *random.sample(range(10_001), 9)])
        params = {"target": hundredths_text(target), "side": random.choice(["under", "over"])}
    elif game == "limbo":
        target = random.choice([100, 101, 200, 10**8, 10**8 + 1, *random.sample(range(900), 9)])
        params = {"target": hundredths_text(target)}
    stake = random.choice([10, 100, 100, 10**6, random.randint(10, 10**6)])
    max_profit = random.choice([10**8, 10**8, 10**11, 96, 97, 100, random.randint(1, 10**6)])
    edge = random.choice([0, 100, 200, 500, random.randint(0, 500)])
    return Bet(stake * 10**4, Terms(edge, max_profit * 10**4, GAMES[game].version), params)


def long_run(rules, state, draw, calls):
    """Makes only likely calls that win, which keeps the multiplier under most caps."""
    moves = []
    while state.status == "open" and len(state.wins) < calls and "skip" in rules.open_moves(state):
        call, ways = max(rules.calls(state).items(), key=lambda each: each[1])
        safe = ways >= 10 and rules.step(state, call, draw).status != "lost"
        moves.append(call if safe else "skip")
        state = rules.step(state, moves[-1], draw)
    return [*moves, "cashout"] if state.status == "open" else moves


def random_moves(random, rules, bet, draw):
    """Some players see the next draw, since blind ones seldom last."""
    state, moves = rules.start(bet, draw), []
    if rules.slug == "hilo" and random.random() < 0.01:
        moves = ["skip"] * random.choice([499, 500, 501])
        state = rules.replay(bet, moves, draw).state
    elif rules.slug == "hilo" and random.random() < 0.02:
        return long_run(rules, state, draw, calls=random.randint(60, 90))
    sees = random.random() < 0.15
    for _ in range(random.choice([3, 12, 12, 90]) if sees else random.randint(0, 6)):
        if state.status != "open":
            break
        choices = list(rules.open_moves(state))
        random.shuffle(choices)
        for move in choices:
            after = rules.step(state, move, draw)
            if not sees or (after.status != "lost" and move != "cashout"):
                break
        state = after
        moves.append(move)
    if random.random() < 0.1:
        moves.append(random.choice([*rules.all_moves, "fold"]))
    elif state.status == "open" and state.wins and random.random() < 0.8:
        moves.append("cashout")
    return moves


def random_round(random, game, met):
    rules, bet = GAMES[game], random_bet(random, game)
    seeds = random.randbytes(32).hex(), random.choice(CLIENT_SEEDS)
    nonce = random.choice([0, random.randrange(10**6), 2**63 - 1])
    draw = draws(*seeds, nonce)
    case = {
        "game": game,
        "server_seed": seeds[0],
        "client_seed": seeds[1],
        "nonce": str(nonce),
        "stake": chips_text(bet.stake),
        "params": bet.params,
        "terms": {
            "rules": rules.version,
            "edge": hundredths_text(bet.terms.edge),
            "max_profit": chips_text(bet.terms.max_profit),
        },
        "moves": [],
    }
    try:
        case["moves"] = random_moves(random, rules, bet, draw)
    except Refusal:
        met["refused bet"] += 1
        return case, "refused terms"
    replay = rules.replay(bet, case["moves"], draw)
    state = replay.state
    if replay.refusal:
        met["refused move"] += 1
        met["501st skip"] += "skips" in replay.refusal
        return case, "refused moves"
    met[f"{game} {state.status}"] += 1
    met["cut by the cap"] += bet.stake * state.multiplier > state.value * 10**4
    met["exactly the cap"] += (
        bet.stake * state.multiplier == (bet.stake + bet.terms.max_profit) * 10**4
    )
    met["500 skips"] += case["moves"].count("skip") == 500
    met["60 calls"] += len(state.wins) >= 60
    met["ten flips"] += game == "flip" and len(state.wins) == 10
    return case, {
        "outcomes": list(state.outcomes),
        "status": state.status,
        "multiplier": multiplier_text(state.multiplier),
        "payout": None if state.payout is None else chips_text(state.payout),
    }


def random_crash(random, table):
    secret = random.randbytes(32).hex()
    if table == "chain":
        salt = random.choice([random.randbytes(32).hex(), "ab" * 96, *CLIENT_SEEDS])
        point = crash.CHAIN.point(crash.chain_digest(secret, salt))
        return {"game": table, "hash": secret, "salt": salt}, str(point)
    seeds = [random.randbytes(10).hex() for _ in range(random.randint(0, 3))]
    point = crash.CROWD.point(crash.crowd_digest(secret, seeds))
    return {"game": table, "server_seed": secret, "client_seeds": seeds}, str(point)


def agreed_on(count):
    """Replays so many rounds and crash points both ways, and counts the hard cases among them."""
    random, met = Random(1), Counter()
    pairs = [random_round(random, game, met) for game in REPLAYED for _ in range(count // 6)]
    pairs += [random_crash(random, table) for table in crash.TABLES for _ in range(count // 12)]
    [results] = in_chromium(REPLAY, [case for case, _ in pairs])

    assert len(results) >= count
    assert [(*pair, got) for pair, got in zip(pairs, results, strict=True) if pair[1] != got][
        :3
    ] == []
    return met


def test_the_two_implementations_agree_on_twelve_hundred_rounds_and_crash_points():
    met = agreed_on(1_200)
    assert [game for game in REPLAYED if not met[f"{game} won"]] == []


@pytest.mark.slow
def test_the_two_implementations_agree_on_twelve_thousand_rounds_and_crash_points():
    met = agreed_on(12_000)
    hard = ["refused bet", "refused move", "501st skip", "500 skips", "60 calls", "ten flips"]
    hard += ["cut by the cap", "exactly the cap", "hilo open"]
    hard += [f"{game} {status}" for game in REPLAYED for status in ("won", "lost")]
    assert [name for name in hard if not met[name]] == []


def standing(audit):
    """Python stops at what it cannot read and JavaScript reads on, so that has no counts."""
    counts = [] if audit["verdict"] == "invalid" else ["rounds", "verified", "unverified", "failed"]
    return [audit[key] for key in ("verdict", *counts)]


def skipped(audit):
    return [(f["level"], f["line"]) for f in audit["findings"] if f["code"] == "unknown_record"]


@pytest.mark.slow
def test_the_two_audits_agree_on_an_honest_export_and_on_doctored_ones(pit, player):
    random = Random(1)
    honest = short_history(player, pit, REPLAYED, random)
    files = {"honest": as_file(honest), **dict(doctored(honest, random))}
    files |= {name: as_file(forged) for name, forged, *_ in forgeries(honest)}
    [audits] = in_chromium(AUDIT, [[file.decode() for file in files.values()], {}])

    differences, codes = [], set()
    for (name, file), ours in zip(files.items(), audits, strict=True):
        theirs = audited(file).as_json()
        failures = {each["code"] for each in ours["findings"] if each["level"] == "failure"}
        codes |= failures
        if standing(ours) != standing(theirs):
            differences.append(
                (name, standing(ours), failures, standing(theirs), theirs["summary"])
            )
        elif ours["verdict"] != "invalid" and skipped(ours) != skipped(theirs):
            differences.append((name, skipped(ours), skipped(theirs)))
    assert not differences, "\n".join(map(str, differences))
    assert any(skipped(audit) for audit in audits if audit["verdict"] == "incomplete")
    assert standing(audits[0]) == ["verified", len(REPLAYED) + 4, len(REPLAYED) + 4, 0, 0]
    assert {audit["verdict"] for audit in audits} == {
        "verified",
        "incomplete",
        "mismatch",
        "invalid",
    }
    assert codes >= {
        *("commitment", "announced", "round_count", "nonce", "outcome", "status", "multiplier"),
        *("payout", "terms", "crash_point", "cashed_at", "chain", "salt", "chain_overlap"),
        *("repeated_bet", "seed", "record_count", "balance", "moves", "open_round"),
        *("void", "repeated_seed"),
    }


@pytest.mark.slow
def test_a_client_seed_known_first_hand_is_never_in_doubt(pit, player):
    honest = short_history(player, pit, REPLAYED, Random(1))
    [file] = (
        as_file(forged).decode()
        for name, forged, *_ in forgeries(honest)
        if name == "a changed client seed"
    )
    huge = as_file(honest).decode().replace('"nonce": 1,', f'"nonce": {2**53 + 1},')
    audits = in_chromium(
        AUDIT, [[file, huge], {}], [[file], {"whole": False}], [[file], {"firstHand": ["é"]}]
    )
    assert [audit["verdict"] for each in audits for audit in each] == [
        "incomplete",
        "invalid",
        "mismatch",
        "mismatch",
    ]


def test_an_extract_is_judged_alone_and_walks_only_to_the_nearest_proved_link(records):
    *_, earlier, bet = (each for each in records if each.get("table") == "chain")
    link = {**earlier["proof"], "position": earlier["round"] - earlier["proof"]["first_round"] + 1}
    near = {"whole": False, "mostLinks": bet["round"] - earlier["round"]}
    void = {**bet, "status": "void", "proof": None, "crash_point": None, "cashed_at": None}
    cases = [
        (bet, near),
        (bet, {**near, "proved": [link]}),
        (bet, {**near, "proved": [{**link, "hash": other_hash(link["hash"])}]}),
        ({**void, "payout": bet["stake"]}, near),
        ({**void, "payout": "0.00"}, near),
        ({**void, "status": "open", "payout": None}, near),
    ]
    audits = in_chromium(AUDIT, *([[as_file([records[0], r]).decode()], o] for r, o in cases))
    assert [
        (audit["verdict"], [each["code"] for each in audit["findings"] if each["level"] != "note"])
        for [audit] in audits
    ] == [
        ("incomplete", ["limit"]),
        ("verified", []),
        ("mismatch", ["chain"]),
        ("incomplete", ["void"]),
        ("mismatch", ["void", "payout"]),
        ("incomplete", ["no_proof"]),
    ]
