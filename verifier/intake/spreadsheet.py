"""A spreadsheet of bets: the house's own CSV, or a person's notes from any casino."""

from collections.abc import Mapping
from dataclasses import replace

from games.catalogue import GAMES
from games.fair.messages import Message
from games.fair.refusal import quoted
from verifier.engine.commitments import OF_BYTES, OF_TEXT
from verifier.engine.evidence import Evidence, Medium, Origin, Reading, Remark
from verifier.engine.inputs import squashed
from verifier.intake import cells, names
from verifier.intake.csv_file import CsvFile, Row
from verifier.intake.tables import Table
from verifier.schemes.fairhand.settling import CURRENCY

UNKNOWN = "unknown"
NOTES = Medium(in_cells=True)
HOUSE_CSV = replace(NOTES, missing_nonces="gap")

# A row is one round, so it asks for no list of them.
_FIELDS = [field for field in names.FIELDS if field.name != "rounds"]
_BESIDE_FIELDS = ("operator", "game", "id", "currency", "salt_source")
_NAMES = {squashed(name): name for name in (*_BESIDE_FIELDS, *(field.name for field in _FIELDS))}
_ALIASES = {
    **{squashed(field.label): field.name for field in _FIELDS},
    **dict.fromkeys(("serverseedhash", "hashedserverseed", "serverseedhashed"), "commitment"),
    **dict.fromkeys(("result", "outcome", "outcomes"), "claimed"),
    "roll": "claimed",
    "betid": "id",
    **dict.fromkeys(("casino", "site", "website"), "operator"),
    **dict.fromkeys(("gamename", "gametype"), "game"),
    **dict.fromkeys(("seedhash", "serverhash", "hashedseed"), "commitment"),
    **dict.fromkeys(("unhashedserverseed", "serverseedunhashed", "revealedseed"), "server_seed"),
    **dict.fromkeys(("playerseed", "userseed"), "client_seed"),
    **dict.fromkeys(("betamount", "wager", "wagered"), "stake"),
}
_HASH_UNUSED = Message(
    "ignored_column",
    "The hash here is not the server seed's, so it was not used. If that column holds the "
    "commitment, say so with commitment=Hash, and the seed will be held to it.",
)
_EVIDENCE = {"server_seed", "commitment", "client_seed", "hash", "game"}


def field_of(heading: str) -> str:
    keys = (squashed(heading), squashed(heading.partition("(")[0]))
    return next(filter(None, (_NAMES.get(key) or _ALIASES.get(key) for key in keys)), "")


def read(table: Table, told: Mapping[str, str] | None = None) -> Reading:
    """`told` may give the operator and the game of rows that do not. Raises `NoHeader` at once."""
    told = {name: each for name, each in (told or {}).items() if each}
    # To ask for the search is to ask for it whatever the rows call their casino.
    asked = {"operator": UNKNOWN} if squashed(told.get("operator", "")) == UNKNOWN else {}
    file = CsvFile(table, _NAMES, _ALIASES, [n for n in ("operator", "game") if n not in told])
    return _bets(file, told, asked)


def _bets(file: CsvFile, told: dict[str, str], asked: dict[str, str]) -> Reading:
    if ignored := [quoted(each, 24) for each in file.unread if squashed(each) != "at"]:
        note = Message(
            "ignored_column",
            "These columns were not understood, so nothing in them was checked: {all}.",
            all=", ".join(ignored[:12]),
        )
        yield Remark("note", note.code, note, file.line)
    for heading in sorted(file.told.keys() - {each.strip().casefold() for each in file.header}):
        note = Message("no_such_column", "No column is headed {name}.", name=quoted(heading))
        yield Remark("note", note.code, note, file.line)
    hash_commits = doubted = False
    for row in file.rows():
        given = cells.tidy(row.cells, file.delimiter)
        if "hash" in given and "commitment" not in file.columns and _is_of_a_pair(told | given):
            # Beside a nonce it may be the bet's own digest, which as a commitment would accuse.
            hashed, seed = given.pop("hash"), given.get("server_seed", "")
            hash_commits |= any(way.is_of(seed, hashed.lower()) for way in (OF_TEXT, OF_BYTES))
            if hash_commits or not seed:
                given["commitment"] = hashed
            elif not doubted:
                doubted = True
                yield Remark("note", _HASH_UNUSED.code, _HASH_UNUSED, row.line)
        if given.keys() & _EVIDENCE or _is_covered(given):
            yield _evidence(row, told | given | (asked if _is_covered(given) else {}))
        else:
            note = Message("not_a_bet", "This row holds no bet, and is left out.")
            yield Remark("note", note.code, note, row.line)


def _is_of_a_pair(given: Mapping[str, str]) -> bool:
    return {"client_seed", "nonce"} <= given.keys() and squashed(given.get("game", "")) != "crash"


def _is_covered(given: Mapping[str, str]) -> bool:
    return names.slugs(given.get("operator", ""), "")[0] in names.OPERATOR_NAMES.values()


def _evidence(row: Row, given: dict[str, str]) -> Evidence:
    operator, game, bet_id, currency = (
        given.pop(n, "") for n in ("operator", "game", "id", "currency")
    )
    evidence = Evidence.of(*names.slugs(operator, game), given)
    ours = evidence.operator == "fairhand"
    exported = ours and "status" in given and bool(given.keys() & {"rules", "edge"})
    evidence.origin = Origin(HOUSE_CSV if exported else NOTES, row.line, bet_id, row.open_end)
    evidence.currency = CURRENCY if ours else currency
    if row.overflows:
        why = Message(
            "overflow", "It has more cells than the header. Quote any value that holds a comma."
        )
    elif not (operator and game):
        why = Message("no_game", "Its operator or its game is empty.")
    elif lost := exported and _lost_cell(evidence.game, given):
        why = Message("lost_cell", "`{name}` is empty, or its column is missing.", name=lost)
    else:
        return evidence
    message = Message("damaged", "This row is damaged, so it cannot be checked. {why}", why=why)
    evidence.remark = Remark("gap", message.code, message)
    return evidence


def _lost_cell(game: str, given: dict[str, str]) -> str:
    """One that the house's CSV always fills. Its default would be a guess, and might accuse."""
    status, needed = given["status"].lower(), ["stake", "edge"]
    if rules := GAMES.get(game):
        needed += [field.name for field in rules.params if field.default]
    if game == "crash":
        needed += ["cashed_at"] * (status == "won") + ["client_seeds"] * ("server_seed" in given)
    return next((name for name in needed if name not in given), "")
