"""Honest histories, played through the real services."""

from games.catalogue import GAMES
from games.rounds import seeds, services


def random_params(rules, random):
    return {f.name: random.choice(f.choices) if f.choices else f.example for f in rules.params}


def play_at_random(player, random, *, rounds, rotate_every=5, among=GAMES):
    for number in range(1, rounds + 1):
        rules = GAMES[random.choice(list(among))]
        state = services.start(
            player=player,
            rules=rules,
            stake=random.randint(10, 500) * 10_000,
            params=random_params(rules, random),
            client_seed=None if player.wallet.rounds.exists() else "first",
        ).state
        while moves := rules.open_moves(state):
            state = services.move(player=player, rules=rules, action=random.choice(moves)).state
        if number % rotate_every == 0:
            seeds.rotate(player=player, client_seed=f"seed {number}")
