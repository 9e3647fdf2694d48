"""Hard evidence: which value is the server seed, and which its commitment."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, pairwise

from games.fair.messages import Message
from verifier.engine.commitments import ANY_SEED, ELLIPSIS, OF_BYTES, OF_TEXT
from verifier.engine.inputs import MAX_SEED, as_hash
from verifier.intake.paste.candidates import Candidate
from verifier.intake.paste.paste import Paste

MOST_VALUES = 60
TOLD_APART = Message(
    "told_apart", "Hashing told the two apart: one value is the SHA-256 of the other."
)
_REPAIRED = Message(
    "repaired",
    "A seed or a hash was miscopied: capitals, say, or the letter O for a zero. Put right, the two fit.",
)
_OF_ANOTHER_PAIR = Message(
    "hash_of_active_pair",
    "The hash was left out: it is not the previous seed's, and a dialog shows there "
    "the hash of the pair now in use. Add the hash that you saw before the bet.",
)
_LOOK_ALIKES = str.maketrans("OoОоIlSаАсСеЕВ", "0000115aacceeb")
_CONFUSED = ("0O", "1lI", "2Z", "5S", "8B", "38", "6b", "ce")  # by OCR, and by the eye
_HEX = "0123456789abcdef"


def digest_in(text: str) -> str:
    """The SHA-256 hash that the text spells, also with look-alike letters. Empty if none."""
    mended = (
        text.translate(_LOOK_ALIKES).lower().removeprefix("0x") if len(text) in (64, 66) else ""
    )
    return mended if re.fullmatch("[0-9a-f]{64}", mended) else ""


def misreadings(text: str) -> Iterator[str]:
    """With one character changed for its look-alike, and then with two."""
    slips = [
        (at, other)
        for at, letter in enumerate(text[:64])
        for alike in _CONFUSED
        if letter in alike
        for other in alike.replace(letter, "")
    ]
    for changes in map(dict, chain(combinations(slips, 1), combinations(slips, 2))):
        yield "".join(changes.get(at, letter) for at, letter in enumerate(text))


def long_values(found: Sequence[Candidate]) -> list[Candidate]:
    return [
        each
        for each in found
        if each.kind in ("code", "quoted")
        and 8 <= len(each.text) <= MAX_SEED
        and " " not in each.text.strip()
    ][:MOST_VALUES]


def ties(found: Sequence[Candidate]) -> list[tuple[Candidate, str, Candidate]]:
    """Each value whose hash is another: that value, its right spelling, and the other."""
    values = long_values(found)
    hashes = {digest_in(each.text): each for each in values}
    spellings = [(one, one.text + other.text) for one, other in pairwise(values)]  # if wrapped
    spellings += [
        (e, text)
        for e in values
        for text in (e.text, e.text.strip(), e.text.lower(), digest_in(e.text))
    ]
    return [
        (each, text, hashes[digest])
        for each, text in dict.fromkeys(spellings)
        for digest in _digests(text)
        if text and digest in hashes
    ]


def _digests(text: str) -> Iterator[str]:
    yield OF_TEXT.digest(text)
    if re.fullmatch("(?:[0-9a-f]{2})+", text):
        yield OF_BYTES.digest(text)


def place_seed(found: Sequence[Candidate], paste: Paste) -> str:
    """Fill in the server seed and the commitment. Returns the pair that they are said to be of."""
    if tied := ties(found):
        seed, text, hashed = min(tied, key=lambda tie: tie[0].role != "server_seed")
        paste.inputs |= {"server_seed": text, "commitment": digest_in(hashed.text)}
        if text != seed.text or not as_hash(hashed.text):
            paste.notes.append(_REPAIRED)
        elif (seed.role, hashed.role) != ("server_seed", "commitment"):
            paste.notes.append(TOLD_APART)
        if len({text for _, text, _ in tied}) > 1:
            paste.guessed.add("server_seed")
        return seed.caption.pair
    values = [each for each in long_values(found) if each.caption.pair != "next"]
    seeds = _captioned([each for each in values if _is_seed(each)], "server_seed", "seed")
    hashes = _captioned([each for each in values if len(each.text) >= 32], "commitment", "hash")
    if seeds and hashes:
        pair = seeds[0].caption.pair
        hashes = [each for each in hashes if each.caption.pair == pair]
        paste.notes += [] if hashes else [_OF_ANOTHER_PAIR]
    for name, options in (("server_seed", seeds), ("commitment", hashes)):
        if options:
            paste.inputs[name] = digest_in(options[0].text) or options[0].text
            is_sure = options[0].role == name and options[0].caption.is_label
            if (
                not is_sure
                or len({each.text for each in options}) > 1
                or (paste.inputs[name] != options[0].text.lower() and digest_in(options[0].text))
            ):
                paste.guessed.add(name)
    if (
        seeds
        and hashes
        and _is_one_slip_off(paste.inputs["server_seed"], paste.inputs["commitment"])
    ):
        paste.guessed.add("commitment")
    return next((each.caption.pair for each in seeds + hashes), "")


def _is_seed(value: Candidate) -> bool:
    """Words such as "not revealed" are no seed. A shortened one is, so that this can be said."""
    is_named = value.kind == "quoted" and len(value.text) >= 16
    return bool(ANY_SEED.fullmatch(value.text) or ELLIPSIS.search(value.text) or is_named)


def _captioned(values: Sequence[Candidate], *roles: str) -> list[Candidate]:
    """Those with the first of the roles that any has. A revealed seed is of the previous pair."""
    for role in roles:
        if options := [each for each in values if each.role == role]:
            return sorted(options, key=lambda each: each.caption.pair != "previous")
    return []


def _is_one_slip_off(seed: str, commitment: str) -> bool:
    if sum(a == b for a, b in zip(OF_TEXT.digest(seed), commitment, strict=False)) > 32:
        return True
    slips = (seed[:n] + digit + seed[n + 1 :] for n in range(min(len(seed), 64)) for digit in _HEX)
    return commitment in map(OF_TEXT.digest, chain(slips, islice(misreadings(seed), 2_000)))
