"""Records, a log, and the findings due, for both verifiers' comparisons."""

SEED = "0123456789abcdef0123"
TERMS = {"rules": 1, "edge": "3.00", "max_profit": "1000000.00"}
BET = {"id": "b", "table": "crowd", "round": 7, "stake": "1.00", "target": "5.00", "seed": SEED}
RUN = {"id": "r", "commitment": "a" * 64, "game": "flip", "nonce": 0, "stake": "1.00"}
RUN |= {"terms": TERMS, "params": {}}
GAP, NOTE = [["gap", "unasked"]], [["note", "unasked"]]


def history(*wagers):
    header = {"type": "header", "format": "fairhand-export", "version": 1}
    end = {"type": "end", "records": 0, "balance": "0.00"}
    return [header | {"exported_at": "2030-01-01T00:00:00Z"}, *wagers, end]


def paid(point, **changes):
    result = {"status": "won", "cashed_at": point, "payout": point}
    return {"type": "crash_bet", **BET, "terms": TERMS, **result, **changes}


def event(kind, **fields):
    return {"type": kind, "at": "2029-01-01T00:00:00Z", **fields}


def asked(action, accepted=None, **fields):
    named = {"id": "b", "sent_at": "then", **fields}
    answer = [] if accepted is None else [event("answer", **named, accepted=accepted)]
    return [event("request", **named, action=action), *answer]


OLD, NEW = event("crash_bet", **BET), event("crash_bet", **BET, logs_requests=True)
SHOWN = paid("1.01") | event("crash_shown", crash_point=None)
EARLY, BY_TARGET, OTHER = history(paid("1.01")), history(paid("5.00")), history(paid("5", id="c"))
ENDED = {"moves": ["heads", "cashout"], "outcomes": ["heads"], "status": "won"}
CASHED = history({"type": "round", **RUN, **ENDED, "multiplier": "1.98", "payout": "1.98"})
BEGUN = [event("bet", **RUN, logs_requests=True), event("move", id="r", step=0, move="heads")]

CASES = {
    "paid by target": (BY_TARGET, [NEW], []),
    "cash-out never asked for": (EARLY, [NEW], GAP),
    "cash-out never asked for, shown later": (EARLY, [NEW, SHOWN], GAP),
    "cash-out answered": (EARLY, [NEW, *asked("cashout", True)], []),
    "cash-out unanswered": (EARLY, [NEW, *asked("cashout")], []),
    "cash-out refused": (EARLY, [NEW, *asked("cashout", False)], GAP),
    "cash-out shown, old log": (EARLY, [OLD, SHOWN], []),
    "cash-out not shown, old log": (EARLY, [OLD], GAP),
    "deleted": (OTHER, [NEW], GAP),
    "deleted after a cash-out was sent": (OTHER, [NEW, *asked("cashout")], GAP),
    "deleted after it was seen": (OTHER, [NEW, SHOWN], [["failure", "dropped"]]),
    "withdrawal unanswered": (OTHER, [NEW, *asked("withdraw")], []),
    "withdrawal refused": (OTHER, [NEW, *asked("withdraw", False)], GAP),
    "withdrawal undone": (BY_TARGET, [NEW, *asked("withdraw", True)], [["failure", "rewritten"]]),
    "left out, old log": (OTHER, [OLD], NOTE),
    "only bet left out, old log": (history(), [OLD], GAP),
    "padded seed": (BY_TARGET, [OLD | {"seed": f"\xa0{SEED} \x85"}], []),
    "blank seed": (BY_TARGET, [OLD | {"seed": " "}], []),
    "another seed": (BY_TARGET, [OLD | {"seed": "f" * 20 + " "}], [["failure", "seed"]]),
    "run cashed out unasked": (CASHED, BEGUN, GAP),
    "run played on, old log": (CASHED, [event("bet", **RUN)], NOTE),
    "run cashed out, unanswered": (CASHED, [*BEGUN, *asked("cashout", id="r", step=1)], []),
}
