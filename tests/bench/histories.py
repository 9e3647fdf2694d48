"""Long honest histories, made by the rules alone."""

from random import Random

from games.catalogue import GAMES
from games.fair import stream
from games.fair.amounts import chips_text, hundredths_text, multiplier_text
from games.fair.rules import Bet, Terms
from tests.support.play import random_params

ROUNDS_A_PAIR = 1_000


def rounds(count):
    """(server seed, nonce, rules, moves, state) for all five games at twenty stakes."""
    random = Random(1)
    for number in range(count):
        seed, nonce = pair_seed(number // ROUNDS_A_PAIR), number % ROUNDS_A_PAIR
        rules, draw = random.choice(list(GAMES.values())), stream.draws(seed, seed[:20], nonce)
        bet = Bet(
            random.randint(1, 20) * 100_000, Terms(rules.default_edge), random_params(rules, random)
        )
        state, moves = rules.start(bet, draw), []
        while offered := rules.open_moves(state):
            moves.append(random.choice(offered))
            state = rules.step(state, moves[-1], draw)
        yield seed, nonce, rules, moves, state


def pair_seed(number):
    return stream.commit(f"pair {number}")


def export_records(count):
    yield {"type": "header", "format": "fairhand-export", "version": 1}
    yield {"type": "grant", "amount": chips_text(balance := 10**12)}
    for number, (seed, nonce, rules, moves, state) in enumerate(rounds(count)):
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
            "at": "2026-01-01T00:00:00Z",
        }
    yield {
        "type": "end",
        "records": 2 + count + count // ROUNDS_A_PAIR,
        "balance": chips_text(balance),
    }
