"""Values with no label. Each is given a place only where just one fits."""

from itertools import permutations

from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.engine.inputs import as_hash
from verifier.intake import names
from verifier.intake.paste import labels, shapes
from verifier.intake.paste.hashing import TOLD_APART, is_behind
from verifier.intake.paste.paste import Paste

_MOST_HASHES = 8
_QUOTED = 16  # characters: enough to tell which value is meant, and it fits a phone
_BLOCK_HASH = "0" * 16  # how a Bitcoin block's hash, the usual salt, begins


def place(loose: list[str], paste: Paste) -> None:
    inputs = paste.inputs
    words = [w for text in loose for w in shapes.words(text) if w not in inputs.values()]
    hashes, wholes, results, others = (list[str]() for _ in range(4))
    for word in dict.fromkeys(words):
        if as_hash(word):
            hashes.append(word)
        elif shapes.WHOLE.fullmatch(word):
            wholes.append(word)
        elif shapes.RESULT.fullmatch(word):
            results.append(word)
        elif any(c.isalnum() for c in word) and not names.is_name(word):
            others.append(word)

    # Among a dialog's labelled values, a stray number is more likely a balance than a result.
    in_dialog = bool(inputs.keys() & {"client_seed", "nonce"})
    if not in_dialog and (hashes or inputs.keys() & {"server_seed", "commitment"}):
        if len(wholes) == 1 and len(others) == 1 and paste.game != "crash":
            _take(paste, client_seed=others[0], nonce=wholes.pop())
        elif len(wholes) == 1 and len(hashes) == 2 and paste.game != "crash":
            _take(paste, nonce=wholes.pop())
    if not in_dialog and len(results) == 1 and "claimed" not in inputs:
        _take(paste, claimed=results.pop())
    known = {as_hash(value) for value in inputs.values()}
    left = _place_hashes([each for each in hashes if as_hash(each) not in known], paste)
    if left := left + ([] if in_dialog else wholes + results):
        listed = ", ".join(quoted(word, _QUOTED) for word in left[:_MOST_HASHES])
        paste.notes.append(
            Message("left_out", "Left out, as nothing says what it is: {listed}.", listed=listed)
        )


def _take(paste: Paste, **values: str) -> None:
    paste.inputs.update(values)
    paste.guessed |= values.keys()
    for name, value in values.items():
        paste.notes.append(
            Message(
                "unlabelled",
                "{value} has no label, and was taken as the {title}.",
                value=quoted(value, _QUOTED),
                title=labels.in_a_sentence(name),
            )
        )


def _place_hashes(hashes: list[str], paste: Paste) -> list[str]:
    """Returns those that found no place."""
    inputs = paste.inputs
    labelled = [inputs[name] for name in ("server_seed", "commitment", "hash") if name in inputs]
    for seed, commitment in permutations(labelled + hashes[:_MOST_HASHES], 2):
        if len(labelled) < 2 and {*labelled} <= {seed, commitment} and is_behind(seed, commitment):
            if inputs.pop("hash", None) == seed or (paste.game == "crash" and not labelled):
                inputs.update(hash=seed, previous_hash=commitment)
            else:
                inputs.update(server_seed=seed, commitment=commitment)
            paste.notes.append(TOLD_APART)
            return [each for each in hashes if each not in (seed, commitment)]

    salts = [each for each in hashes if each.startswith(_BLOCK_HASH)]
    if len(salts) == 1 and len(hashes + labelled) == 2 and "salt" not in inputs:
        _take(paste, salt=salts[0])
        hashes.remove(salts[0])
    if labelled or not hashes:
        return hashes
    if len(hashes) > 1:
        paste.obstacle = Message(
            "unrelated_hashes",
            "None of these values is the SHA-256 of another, so hashing cannot tell which is the "
            "seed. If they should be a seed and its hash, they do not match. Put each in its field.",
        )
        return hashes
    if "nonce" in inputs or paste.game not in ("", "crash", "slide", "zoo", "double"):
        _take(paste, commitment=hashes[0])
        paste.notes.append(
            Message("maybe_seed", "If it is the revealed server seed, move it to that field.")
        )
    else:
        inputs["hash"] = hashes[0]
    return []
