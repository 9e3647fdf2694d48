"""Which of the labelled values belong to the round that is being asked about."""

from collections import defaultdict

from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.intake.paste import labels, shapes
from verifier.intake.paste.found import Found, Label
from verifier.intake.paste.hashing import is_behind
from verifier.intake.paste.paste import Paste

_LEFT_OUT = {
    "next": Message("pair_left_out", "The next seed pair was left out."),
    "active": Message("pair_left_out", "The active seed pair was left out."),
    "previous": Message("pair_left_out", "The previous seed pair was left out."),
}


def place(found: Found, paste: Paste) -> None:
    pairs = {label.pair for label, _ in found.labelled}
    # A revealed seed is of the previous pair, so the active pair's values would not fit it.
    rotated = any(label == Label("server_seed", "previous") for label, _ in found.labelled)
    skipped = ("next", "active" if rotated else "previous")
    paste.notes += [_LEFT_OUT[pair] for pair in skipped if pair in pairs]

    values: dict[str, list[str]] = defaultdict(list)
    last = ""
    for label, value in found.labelled:
        name = "client_seeds" if (last, label.name) == (labels.PLAYER, labels.SEED) else label.name
        last = label.name
        if name == "game" and shapes.WHOLE.fullmatch(value.strip()):
            name = "round"
        if name == "nonce" and shapes.WHOLE.fullmatch(value.strip()):
            value = value.strip().lstrip("#").replace(",", "")
        if label.pair not in skipped and name not in (labels.ASIDE, labels.PLAYER):
            values[name].append(value)
    seeds, hashes = values.get("server_seed", []), values.get("commitment", [])
    of_its_pair = any(label == Label("commitment", "previous") for label, _ in found.labelled)
    if rotated and hashes and not of_its_pair and not is_behind(seeds[0], hashes[0]):
        del values["commitment"]
        paste.notes.append(
            Message(
                "hash_of_active_pair",
                "The hash was left out: it is not the previous seed's, and a dialog shows there "
                "the hash of the pair now in use. Add the hash that you saw before the bet.",
            )
        )
    if "client_seeds" in values:
        values["client_seeds"] = [",".join(values["client_seeds"])]
    for name, given in values.items():
        first, *others = dict.fromkeys(given)
        if not others:
            paste.inputs[name] = first
        elif name in labels.OF_A_PAIR or name in ("claimed", "operator", "game"):
            paste.errors["server_seed" if name == labels.SEED else name] = Message(
                "two_values",
                "The paste gives both {one} and {other} for this. Enter the one for your round.",
                one=quoted(first),
                other=quoted(others[0]),
            )
        else:
            paste.notes.append(
                Message(
                    "several_values",
                    "{title} was left out: it has several values.",
                    title=labels.title(name),
                )
            )


def settle_seeds(paste: Paste) -> None:
    """Decide what a plain "Seed" or "Hash" is, and let hashing overrule the labels."""
    inputs = paste.inputs
    if seed := inputs.pop(labels.SEED, None):
        salts = "hash" in inputs and "nonce" not in inputs and not is_behind(seed, inputs["hash"])
        inputs.setdefault("salt" if salts else "server_seed", seed)
    if "hash" in inputs and inputs.keys() & {"server_seed", "nonce", "client_seeds"}:
        inputs.setdefault("commitment", inputs.pop("hash"))
    seed, commitment = inputs.get("server_seed"), inputs.get("commitment")
    if seed and commitment and is_behind(commitment, seed):
        inputs.update(server_seed=commitment, commitment=seed)
        paste.notes.append(
            Message(
                "labels_swapped",
                "Hashing shows that the seed and its hash had each other's labels.",
            )
        )
