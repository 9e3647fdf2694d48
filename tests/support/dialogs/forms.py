"""The forms in which people paste a round. Each takes the round and a caption for each role."""

import json
import re
import shlex
from fractions import Fraction

from tests.support.dialogs.rounds import decimal


def _rows(played, captions):
    return [(captions[role], text) for role, text in (played.bet | played.proof).items()]


def _title(random, played):
    return random.choice(["{} {}", "{}\n{}", "{} - {}"]).format(played.name, played.table.game)


def _words(caption):
    return re.findall(r"\w+", caption.lower())


def one_line(random, played, captions):
    between = random.choice([": ", ": ", " = ", "\t", " "])
    rows = [f"{name}{between}{text}" if name else text for name, text in _rows(played, captions)]
    return "\n".join([_title(random, played), *rows])


def two_lines(random, played, captions):
    cells = [cell for row in _rows(played, captions) for cell in row if cell]
    return random.choice(["\n", "\n", "\r\n", "\n\n"]).join([_title(random, played), *cells])


def whole_dialog(random, played, captions):
    """All that selecting a bet's window copies, in the order of Stake's."""
    bet, game = dict(played.bet), played.table.game
    lines = [
        played.name,
        "Bet",
        game,
        f"ID {random.randrange(10**11, 10**12):,}",
        "Placed by Hidden",
    ]
    lines.append(
        f"on {random.randint(1, 12)}/{random.randint(1, 28)}/2026 at 06:{random.randint(10, 59)} PM"
    )
    if "stake" in bet:
        times = bet.pop("multiplier")
        rounded = decimal(Fraction(times[:-1].replace(",", ".")), 2) + "×"
        lines += [captions["stake"], bet.pop("stake"), captions["multiplier"]]
        lines += [rounded.replace(".", ",") if "," in times else rounded]
        lines += [captions["payout"], bet.pop("payout")]
    if game == "Dice":  # the roll stands on a scale, with no caption
        lines += ["0", "25", "50", "75", "100", bet.pop("result")]
        for side in bet.keys() & {"over", "under"}:
            target = Fraction(bet[side].replace(",", "."))
            chance = target if side == "under" else 100 - target
            would_pay = 99 / chance
            if played.table.operator == "fairhand":
                would_pay = Fraction(int(would_pay * 10_000), 10_000)
            mark = "," if "," in bet[side] else "."
            lines += [captions["multiplier"], decimal(would_pay, 4).replace(".", mark)]
            lines += [
                captions[side],
                bet.pop(side),
                "Win Chance",
                decimal(chance, 4).replace(".", mark),
            ]
    elif game in ("Plinko", "Wheel"):
        lines.append(bet.pop("result"))
    lines += [cell for role, text in bet.items() for cell in (captions[role], text)]
    lines += [f"Play {game}", "Provable Fairness"]
    lines += [cell for role, text in played.proof.items() for cell in (captions[role], text)]
    return "\n".join(filter(None, [*lines, "Verify", "What is Provable Fairness?"]))


def as_json(random, played, captions):
    is_camel = random.random() < 0.6

    def part(values):
        found = {}
        for role, text in values.items():
            first, *rest = _words(captions[role])
            key = first + "".join(map(str.title, rest)) if is_camel else "_".join([first, *rest])
            found[key] = _json_value(role, text)
        return found

    head = {random.choice(["casino", "site"]): played.name, "game": played.table.game.lower()}
    proof = part(played.proof)
    whole = head | part(played.bet) | random.choice([proof, {"fairness": proof}])
    return json.dumps(whole, indent=random.choice([None, 2]), ensure_ascii=False)


def _json_value(role, text):
    if role in ("opened", "picks") or (role == "result" and ", " in text):
        return [int(each) for each in text.split(", ")]
    return int(text) if role == "nonce" else text


def flags(random, played, captions):
    between = random.choice([" ", "="])
    given = [
        f"--{'-'.join(_words(name))}{between}{shlex.quote(text.replace(', ', ',').replace('×', 'x'))}"
        for name, text in _rows(played, captions)
    ]
    return random.choice([" ", " \\\n  "]).join(
        [f"verify {played.name} {played.table.game.lower()}", *given]
    )


def table(random, played, captions):
    rows = _rows(played, captions)
    if random.random() < 0.5:
        lines = ["\t".join(cells) for cells in zip(*rows, strict=True)]
    else:
        lines = ["| Field | Value |", "|---|---|", *(f"| {name} | {text} |" for name, text in rows)]
    return "\n".join([_title(random, played), *lines])


def prose(random, played, captions):
    def said(values):
        verb = random.choice(["was", "is"])
        quoted = {
            role: f'"{text}"' if " " in text or "!" in text else text
            for role, text in values.items()
        }
        told = values | {role: quoted[role] for role in values.keys() & {"client_seed"}}
        return " and ".join(
            f"the {captions[role].lower()} {verb} {text}" for role, text in told.items()
        )

    return (
        f"Hi, I played {played.table.game.lower()} on {played.name} and it felt off: {said(played.bet)}. "
        f"In the fairness window {said(played.proof)}. Is this legit?"
    )


def chat(random, played, captions):
    before = random.choice(["> ", "> > ", "[21:14] sam: "])
    lines = one_line(random, played, captions).splitlines()
    return "\n".join(
        ["support sent me this", *(before + line for line in lines), "can you check it?"]
    )


IN_LINES = (one_line, two_lines, whole_dialog, chat)
ALL = (*IN_LINES, whole_dialog, as_json, flags, table, prose)
