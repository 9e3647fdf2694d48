"""A round at a casino that we do not cover: all that hashing can say, which accuses no one."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from games.fair import budget, chain
from games.fair.fields import Field, read_all
from games.fair.messages import Message, code_of, joined, phrase
from games.fair.refusal import Refusal, quoted
from verifier.chains import crash
from verifier.chains.eras import LONGEST_CHAIN, chain_games
from verifier.diagnosis import candidate_recipes
from verifier.diagnosis.search import Search, Seeds
from verifier.engine import claims, inputs
from verifier.engine.answer import listed
from verifier.engine.report import Hint, Report, Verdict
from verifier.engine.walker import Walker
from verifier.intake.paste.paste import Paste
from verifier.schemes import OPERATORS
from verifier.schemes._any_pair import NO_FIT
from verifier.verify import OVER_BUDGET
from verifier.views import partial_verdict, questions

MOST_BETS = 100
_STRIDE = 20_000
_ON_A_PAIR = Field(
    "more",
    phrase("More bets"),
    help=phrase(
        "One bet on each line: its nonce, a space, and its result. "
        "If it had other seeds, put its server seed and its client seed first."
    ),
)
_ON_A_CHAIN = Field(
    "more",
    phrase("More rounds"),
    help=phrase("One round on each line: its hash, a space, and its result."),
)


class UnlistedReport(Report):
    """It always says that we do not cover the casino, and is never a pass or a failure."""

    @property
    def verdict(self) -> Verdict:
        if self.errors:
            return "invalid"
        is_untied = "commitment_not_recognised" in map(code_of, self.notes)
        return "computed" if self.outcomes and not is_untied else "incomplete"


@dataclass
class UnlistedAnswer:
    report: Report
    fields: list[Field] = field(default_factory=list)  # what would let hashing say more
    by_game: list[questions.AskedField] = field(default_factory=list)  # while the game is open
    more_bets: Field | None = None
    more_error: str = ""


def answer(paste: Paste, more: str, walker: Walker) -> UnlistedAnswer:
    game, given = paste.game, paste.inputs
    on_chain = "hash" in given or (game == "crash" and "nonce" not in given)
    so_far = Report() if on_chain else partial_verdict.of_the_seed(given)
    report = UnlistedReport(**vars(so_far))
    report.obstacle, why_stuck = _not_covered(paste.unlisted), report.obstacle
    report.notes += [why_stuck] if why_stuck else []
    report.extra["recipe_of"] = None
    if on_chain:
        given = {"hash": given.get("server_seed", ""), **given}
        _check_links(report, given, walker)
    basic = (crash.HASH, crash.SALT, crash.CLAIMED) if on_chain else partial_verdict.FIELDS
    values, errors = read_all(basic, given)
    report.errors |= errors
    game = game or ("crash" if on_chain else "")
    found = UnlistedAnswer(report, [f for f in (*basic, *_settings(game)) if not given.get(f.name)])
    found.by_game = [] if game else questions.by_game(given, [each.name for each in basic])
    report.wanted = {} if game else {"game": questions.WHICH["game"]}
    report.wanted |= {each.name: questions.adding(each) for each in found.fields}
    needed = [each.name for each in basic if each.name != "commitment"]
    has_no_seed = why_stuck and code_of(why_stuck) != "commitment_not_recognised"
    if errors or has_no_seed or not (game and all(given.get(name) for name in needed)):
        return found
    try:
        if on_chain:
            _try_chain_recipes(report, game, values["hash"], values["salt"], values["claimed"][0])
        else:
            _try_pair_recipes(report, game, given, paste.luck or Fraction())
        if game in candidate_recipes.GAMES:
            _search(found, game, given, more, on_chain=on_chain)
    except budget.Spent:
        report.notes.append(OVER_BUDGET)
    return found


def _not_covered(casino: str) -> Message:
    if not casino:
        return Message(
            "unlisted", "We do not cover that casino, so we can neither pass nor fail this round."
        )
    return Message(
        "unlisted",
        "We do not cover {casino}, so we can neither pass nor fail this round.",
        casino=quoted(casino),
    )


def _settings(game: str) -> list[Field]:
    """What most houses need to draw this game, such as the number of mines."""
    own = {each.name for each in partial_verdict.FIELDS}
    needing: dict[str, list[Field]] = {}
    rivals = OPERATORS.on_pairs(game) if game != "crash" else []
    for each in (each for _, scheme in rivals for each in scheme.fields):
        if each.required and each.name not in own:
            needing.setdefault(each.name, []).append(each)
    return [questions.merged(alike) for alike in needing.values() if 2 * len(alike) >= len(rivals)]


def _check_links(report: Report, given: Mapping[str, str], walker: Walker) -> None:
    """Either hash may be the later one, and a chain may hash its text or its bytes."""
    one = inputs.as_hash(given["hash"])
    other = inputs.as_hash(given.get("previous_hash") or given.get("commitment", ""))
    if not (one and other) or one == other:
        return
    # The usual way gets most of the work.
    ways = ((one, other, False, 1), (one, other, True, 8), (other, one, False, 8))
    for reach in range(_STRIDE, LONGEST_CHAIN, _STRIDE):
        for start, goal, as_bytes, slower in (*ways, (other, one, True, 16)):
            goals = {bytes.fromhex(goal)}
            walk = walker.seek("apart", start, goals, reach // slower, as_bytes=as_bytes)
            if walk.found:
                report.check("chain", True, _links_apart(walk.links), "")
                report.extra["links"] = walk.links
                return
        if walker.cut_short:
            break
    report.notes.append(
        Message(
            "not_linked",
            "The two hashes did not meet in about {links:,} links. That accuses no one: they may be "
            "further apart, or linked in another way.",
            links=reach,
        )
    )


def _links_apart(links: int) -> Message:
    return Message(
        "links_apart",
        "The two hashes are {count:,} link apart on one chain, so the later was fixed before the earlier was shown.",
        "The two hashes are {count:,} links apart on one chain, so the later was fixed before the earlier was shown.",
        count=links,
    )


def _try_pair_recipes(
    report: Report, game: str, given: Mapping[str, str], least_luck: Fraction
) -> None:
    """`least_luck` is that of the reading, where it was kept because it fits."""
    if not OPERATORS.on_pairs(game) or game == "crash":
        return
    scheme = OPERATORS["any"].scheme(game)
    tried = scheme.verify({f.name: given[f.name] for f in scheme.fields if f.name in given})
    report.unchecked |= {
        name: Message("unlisted_pay", "We do not know what this casino pays.")
        for name in ("payout", "multiplier")
        if given.get(name)
    }
    if tried.extra.get("fits"):
        report.outcomes = tried.outcomes
        luck = max(least_luck, Fraction(str(tried.extra["luck"])))
        _say_whose(report, str(tried.extra["operator"]), luck)
    elif not report.wanted.keys() - {"commitment"}:  # or else most recipes were not tried yet
        report.notes.append(tried.obstacle or joined(*tried.errors.values()))


def _try_chain_recipes(report: Report, game: str, link: str, salt: str, claimed: str) -> None:
    results, fits = set(), []
    for house in OPERATORS.values():
        eras = (era for scheme in chain_games(house) if scheme.game == game for era in scheme.eras)
        for era in eras:
            with suppress(ValueError, Refusal):  # a formula may need a salt in hex
                results.add(drawn := replace(era, salt=salt).result(link))
                fits += [house.slug] if drawn == claimed else []
    if fits:
        report.outcomes = [claimed]
        _say_whose(report, fits[0], len(results) * claims.multiplier_chance(claimed))
    else:
        report.notes.append(NO_FIT)


def _say_whose(report: Report, slug: str, luck: Fraction) -> None:
    whose = Message(
        "recipe_of",
        "Your result of {result} is what the recipe of {house} gives. Many casinos copy a recipe, "
        "so that does not say who runs this one.",
        result=listed(report.outcomes),
        house=OPERATORS[slug].name,
    )
    odds = phrase("So common a result could well fit by luck.")
    if 2 * luck < 1:
        odds = phrase(
            "An unrelated round would fit one of the recipes tried about 1 time in {times:,}.",
            times=round(1 / luck) if luck else 10**12,
        )
    report.hints.append(Hint(joined(whose, odds)))
    report.extra |= {"recipe_of": slug, "luck": str(min(luck, Fraction(1)))}


def _search(
    found: UnlistedAnswer, game: str, given: Mapping[str, str], more: str, *, on_chain: bool
) -> None:
    """The search among common recipes, which needs several bets to get beyond luck."""
    report, found.more_bets = found.report, _ON_A_CHAIN if on_chain else _ON_A_PAIR
    try:
        seeds, claimed = _bet(game, given, on_chain=on_chain)
    except Refusal:  # the result is none that the search knows for this game
        found.more_bets = None
        return
    bets = {seeds: claimed}
    try:
        for other_seeds, result in _more_bets(game, given, more, on_chain=on_chain):
            bets.setdefault(other_seeds, result)  # a bet told twice is evidence once
    except Refusal as refusal:
        found.more_error = refusal.message
    search, results = Search(list(bets)), list(bets.values())
    fit = search.best(game, results)
    if fit and fit.is_sure:
        said = Message("recipe_found", "We found a recipe that gives your results.")
        # On that page, a bet that does not fit would be a mismatch, and so would a distant hash.
        fix = {"operator": "custom", "game": game, "recipe": str(fit.recipe)}
        if on_chain:
            is_next = inputs.as_hash(given.get("previous_hash", "")) == chain.walk(seeds[0], 1)
            fix |= {"hash": seeds[0], "commitment": ""} | ({} if is_next else {"previous_hash": ""})
        how_well = fit.in_words(len(bets), search.tried(game))
        words = joined(said, fit.recipe.in_words(), how_well)
        report.hints.append(Hint(words, {} if 0 in fit.misfits else fix))
        report.extra |= {"recipe": str(fit.recipe), "bets_needed": 0}
        found.more_bets = None
    elif needed := search.bets_needed(game, results) or (1 if fit else 0):
        report.extra["bets_needed"] = needed
        report.hints.append(Hint(_more_needed(needed)))
    else:
        report.notes.append(search.none_fits(game))


def _more_needed(count: int) -> Message:
    return Message(
        "more_bets",
        "With about {count:,} more bet, we can search for this casino's own recipe and rule out luck.",
        "With about {count:,} more bets, we can search for this casino's own recipe and rule out luck.",
        count=count,
    )


def _bet(game: str, given: Mapping[str, str], *, on_chain: bool) -> tuple[Seeds, str]:
    """A chain's hash and salt stand for the seeds."""
    fields = {each.name: each for each in OPERATORS["custom"].scheme(game).fields}
    claimed = fields["claimed"].read(given["claimed"])[0]
    if on_chain:
        return Seeds(crash.HASH.read(given["hash"]), given["salt"], None), claimed
    nonce = inputs.NONCE.read(given["nonce"])
    server_seed, client_seed = inputs.seed(given["server_seed"]), inputs.seed(given["client_seed"])
    return Seeds(server_seed, client_seed, nonce), claimed


def _more_bets(
    game: str, given: Mapping[str, str], more: str, *, on_chain: bool
) -> Iterator[tuple[Seeds, str]]:
    layouts: dict[int, tuple[str, ...]] = {2: ("hash" if on_chain else "nonce", "claimed")}
    layouts |= {} if on_chain else {4: Seeds._fields + layouts[2][1:]}
    rows = [(at, line) for at, line in enumerate(more.splitlines(), 1) if line.strip()]
    if len(rows) > MOST_BETS:
        raise Refusal.of(
            "too_many_bets",
            "This takes at most {most} bets. Upload a longer history to the audit.",
            most=MOST_BETS,
        )
    for number, line in rows:
        words = re.split(r"[,:]?[\s;|]+", line.strip(" \t;|#"))
        try:
            if len(words) not in layouts:
                raise Refusal.of("bad_line", "It is not written as described below.")
            told = dict(zip(layouts[len(words)], words, strict=True))
            yield _bet(game, {**given, **told}, on_chain=on_chain)
        except Refusal as refusal:
            where = Message("bad_line", "Line {line} and any after it were not used.", line=number)
            raise Refusal(joined(where, refusal.message)) from None
