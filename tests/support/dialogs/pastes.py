"""A round in some form: plain, with other captions, or wrapped in what comes along with it."""

import re
from dataclasses import dataclass, replace
from random import Random

from tests.support.dialogs import captions, forms
from tests.support.dialogs.rounds import new_client_seed, new_hex, new_round

_FIGURES = ("result", "stake", "multiplier", "payout", "target", "cashout", "over", "under")
_NOISE = (
    "Casino\nSports\nWallet\n0.00412077\nSearch\nVIP 2\n37.45%",
    "Live Support\n18+\n© 2026 All Rights Reserved\n1 BTC = $96,412.50",
    "lost 14 in a row before this one, down 250 since 3 pm",
    "Ticket #48213, opened 2026-11-02 19:42",
)


@dataclass(frozen=True)
class Paste:
    kind: str
    number: int
    about: str  # its table, form and treatment
    text: str
    is_plain: bool
    has_payout: bool


def plain(random, played, named):
    form = random.choice(forms.ALL)
    return form, form(random, played, named)


def translated(random, played, named):
    code = random.choice(list(captions.LANGUAGES))
    if code not in captions.WITH_A_DECIMAL_POINT:
        local = {k: v.replace(".", ",") if k in _FIGURES else v for k, v in played.bet.items()}
        played = replace(played, bet=local)
    form = random.choice([*forms.IN_LINES, forms.table])
    return form, form(random, played, named | captions.LANGUAGES[code])


def unknown_captions(random, played, named):
    odd = {
        role: random.choice(each)
        for role, each in captions.UNKNOWN.items()
        if random.random() < 0.5
    }
    return plain(random, played, named | odd)


def missing_captions(random, played, named):
    share, form = random.choice([0.2, 0.5, 1]), random.choice(forms.IN_LINES)
    return form, form(
        random, played, {k: "" if random.random() < share else v for k, v in named.items()}
    )


def broken_hex(random, played, named):
    form, at = random.choice([*forms.IN_LINES, forms.prose]), random.randint(24, 56)
    between = random.choice(["\n", "\n", " ", "\u200b"])
    text = form(random, played, named)
    return form, re.sub("[0-9a-f]{64}", lambda hit: hit[0][:at] + between + hit[0][at:], text)


def markdown(random, played, named):
    form = random.choice([forms.one_line, forms.two_lines, forms.table])
    if random.random() < 0.3:
        return form, f"### My bet\n```\n{form(random, played, named)}\n```"
    played = replace(played, proof={role: f"`{text}`" for role, text in played.proof.items()})
    return form, form(random, played, {role: f"**{name}**" for role, name in named.items()})


def noise(random, played, named):
    form, text = plain(random, played, named)
    before, after = random.sample(_NOISE, 2)
    return form, f"{before}\n\n{text}\n\n{after}"


def other_pairs(random, played, named):
    """The seeds window, where the revealed pair stands beside the active and the next."""
    others = [
        *("Active Client Seed", new_client_seed(random)),
        *("Active Server Seed (Hashed)", new_hex(random)),
        *("Total bets made with pair", str(random.randrange(900))),
        *("New Client Seed", new_client_seed(random)),
        *("Next Server Seed (Hashed)", new_hex(random)),
    ]
    if random.random() < 0.5:
        seeds = ("server_seed", "commitment", "client_seed")
        named = named | {role: f"Previous {named[role]}" for role in seeds}
    form = random.choice([forms.two_lines, forms.whole_dialog])
    parts = [form(random, played, named), "\n".join(others)]
    return form, "\n".join(random.sample(parts, 2))


RELABELLED = (translated, unknown_captions, missing_captions)
WRAPPED = (broken_hex, markdown, noise, other_pairs)


def paste(kind, number):
    """Always the same for one kind and number. Every other one is plain."""
    random, is_plain = Random(f"{kind} {number}"), number % 2 == 0
    treat = plain if is_plain else random.choice(RELABELLED if number % 4 == 1 else WRAPPED)
    played = new_round(random, kind, is_plain)
    named = {role: random.choice(each) for role, each in captions.ENGLISH.items()}
    named["result"] = random.choice(["Result", *captions.RESULTS.get(played.table.game, ())])
    form, text = treat(random, played, named)
    about = f"{played.table.operator} {played.table.game}, {form.__name__}, {treat.__name__}"
    return Paste(kind, number, about, text, is_plain, "payout" in played.bet)
