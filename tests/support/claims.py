"""An honest, fully claimed round of any game. The known answers show the draws to be right."""

import hashlib

from games.fair import stream
from games.fair.fields import read_all
from tests.support.known import SEED
from tests.support.play import random_params
from verifier.chains.eras import ChainGame
from verifier.chains.membership import Membership
from verifier.engine.walker import Walker
from verifier.schemes import OPERATORS

EVERY_GAME = [
    (o.slug, s.game)
    for o in OPERATORS.values()
    for s in o.schemes
    if o.slug != "any" and not isinstance(s, Membership)
]
# A value for each input that has no choices to pick from.
EXAMPLES = {
    **{"mines": "3", "rows": "12", "segments": "20", "target": "40.00", "opened": "4,9"},
    **{
        "picks": "1,8,40",
        "start": "7H",
        "guesses": "skip,higherEqual",
        "chips": "colorRed:1,number0:1",
    },
    "client_seeds": "a" * 20,
}
# drand quicknet's signatures, by round.
BEACONS = {
    "1000": "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39",
    "27798178": "b18fa6dc92304844fc4e868d708953e6b628b3f88d4381249d32264df1bfe5bc20aa0905e57fe54063010881767fd56d",
    "28007049": "8d59f6f2c17c6c3a77f65dfc4b5530bb607c8891d21a90cdff2628d69a461ca692b6ad3c041e1c7a8a9d87005cd6621d",
}
OWN_SEEDS = {
    "bustadice": {"server_seed": f"{SEED}_{SEED[::-1]}"},
    "500casino": {"game_seed": SEED[::-1]},
    "skin-club": {"salt": "0dcc509a6f75849b"},
}


def _played(rules, inputs, random):
    scheme = OPERATORS["fairhand"].scheme(rules.slug)
    values = {f.name: f.read(inputs.get(f.name, "")) for f in scheme.wager_fields}
    draw = stream.draws(SEED, inputs["client_seed"], int(inputs["nonce"]))
    state, moves = rules.start(scheme.bet(rules, values), draw), []
    while offered := rules.open_moves(state):
        moves.append(random.choice(offered))
        state = rules.step(state, moves[-1], draw)
    return ",".join(moves)


def _inputs(operator, scheme, random):
    names = {field.name for field in scheme.fields}
    if isinstance(scheme, ChainGame):
        link = random.randbytes(32).hex()
        era = scheme.eras[0] if scheme.eras else None
        before = hashlib.sha256(bytes.fromhex(link) if era and era.as_bytes else link.encode())
        setting = {"era": era.slug} if era else {"salt": "theirs"}
        setting |= {"salt": "theirs"} if scheme.salt.required else {}
        if scheme.pay:
            setting |= {f.name: f.example for f in scheme.pay.choices} | {"stake": "2.50"}
        return {"hash": link, "previous_hash": before.hexdigest(), **setting}
    inputs = {"server_seed": SEED, "commitment": stream.commit(SEED), "stake": "2.50"}
    if scheme.is_on_pair:
        inputs |= {"client_seed": "lucky", "nonce": str(random.randrange(1_000))}
        if "nonce" not in names:
            inputs["client_seed"] += inputs.pop("nonce")
        inputs |= {f.name: f.example for f in scheme.fields if f.example and f.name != "claimed"}
        inputs |= {n: text for n, text in OWN_SEEDS.get(operator, {}).items() if n in names}
        inputs["commitment"] = scheme.committed_by(inputs).digest(inputs["server_seed"])
    inputs |= {
        f.name: random.choice(f.choices) for f in scheme.fields if f.choices and not f.advanced
    }
    inputs |= {name: text for name, text in EXAMPLES.items() if name in names}
    if "target" in names and scheme.game != "dice":
        inputs["target"] = "1.50"
    if "beacon" in names:
        inputs["beacon_round"], inputs["beacon"] = random.choice(list(BEACONS.items()))
    for field in scheme.fields:
        if field.example and read_all([field], inputs)[1]:
            inputs[field.name] = field.example
    if rules := getattr(scheme, "rules", None):
        inputs |= random_params(rules, random)
        inputs |= {"moves": _played(rules, inputs, random)} if rules.all_moves else {}
    return inputs


def honest(operator, game, random):
    """The inputs, and the claims that are true of them."""
    scheme = OPERATORS[operator].scheme(game)
    inputs = _inputs(operator, scheme, random)
    report = scheme.verify(inputs | {"status": "lost"}, Walker(50_000))
    claims = {
        "claimed": ",".join(report.outcomes),
        "multiplier": report.multiplier,
        "payout": report.payout,
    }
    if report.result_of("status") is not None:
        claims["status"] = "lost" if report.result_of("status") else "won"
    return inputs, {name: text for name, text in claims.items() if text}
