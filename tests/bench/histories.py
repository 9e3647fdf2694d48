"""Long honest histories, made by the rules alone."""

from datetime import UTC, datetime, timedelta
from random import Random

from games.catalogue import GAMES
from games.fair import stream
from games.fair.amounts import chips_text, hundredths_text, multiplier_text
from games.fair.rules import Bet, Terms
from tests.support import receipts
from tests.support.play import random_params

ROUNDS_A_PAIR = 1_000
START, BETWEEN_ROUNDS = datetime(2026, 1, 1, tzinfo=UTC), timedelta(seconds=7, microseconds=1_234)
TARGETS = {"dice": (500, 9_500), "limbo": (101, 2_000)}  # in hundredths


def few_bets(rules, random):
    """Twenty stakes, at one target."""
    return random.randint(1, 20) * 100_000, random_params(rules, random)


def varied_bets(rules, random):
    """A new stake and target for every round, so that remembering a bet saves little."""
    params = random_params(rules, random)
    if rules.slug in TARGETS:
        params["target"] = hundredths_text(random.randint(*TARGETS[rules.slug]))
    return random.randint(10, 5_000) * 10_000, params


def rounds(count, bets=few_bets):
    """(server seed, nonce, rules, moves, state) for all five games."""
    random = Random(1)
    for number in range(count):
        seed, nonce = pair_seed(number // ROUNDS_A_PAIR), number % ROUNDS_A_PAIR
        rules, draw = random.choice(list(GAMES.values())), stream.draws(seed, seed[:20], nonce)
        stake, params = bets(rules, random)
        bet = Bet(stake, Terms(rules.default_edge), params)
        state, moves = rules.start(bet, draw), []
        while offered := rules.open_moves(state):
            moves.append(random.choice(offered))
            state = rules.step(state, moves[-1], draw)
        yield seed, nonce, rules, moves, state


def pair_seed(number):
    return stream.commit(f"pair {number}")


def export_records(count, bets=few_bets):
    yield {"type": "header", "format": "fairhand-export", "version": 1}
    yield {"type": "grant", "amount": chips_text(balance := 10**12)}
    for number, (seed, nonce, rules, moves, state) in enumerate(rounds(count, bets)):
        if nonce == 0:
            commitment, following = (
                stream.commit(seed),
                stream.commit(pair_seed(number // ROUNDS_A_PAIR + 1)),
            )
            seeds = {"server_seed": seed, "client_seed": seed[:20], "client_seed_source": "player"}
            yield {
                "type": "pair",
                "commitment": commitment,
                "next_commitment": following,
                "rounds": ROUNDS_A_PAIR,
                **seeds,
            }
        balance += state.payout - state.bet.stake
        yield {
            "type": "round",
            "id": f"{number:032x}",
            "commitment": commitment,
            "nonce": nonce,
            "game": rules.slug,
            "terms": {
                "rules": 1,
                "edge": hundredths_text(rules.default_edge),
                "max_profit": "1000000.00",
            },
            "params": state.bet.params,
            "stake": chips_text(state.bet.stake),
            "moves": moves,
            "outcomes": state.outcomes,
            "status": state.status,
            "multiplier": multiplier_text(state.multiplier),
            "payout": chips_text(state.payout),
            "at": f"{START + number * BETWEEN_ROUNDS:%Y-%m-%dT%H:%M:%S.%fZ}",
        }
    yield {
        "type": "end",
        "records": 2 + count + count // ROUNDS_A_PAIR,
        "balance": chips_text(balance),
    }


def receipt_lines(count):
    """The key, and a receipt for each round as it ended."""
    yield f"{receipts.KEY}\n"
    records = (each for each in export_records(count, varied_bets) if "commitment" in each)
    for serial, record in enumerate(records):
        yield receipts.note(2 * serial + 1, record)  # apart, so that no balance has to follow
