"""Words that are data in addresses, JSON and exports, and that a page shows in its own language."""

VERDICTS = "verified mismatch computed incomplete invalid"
STATUSES = "open won lost void withdrawn"
MOVES = "higher lower same skip cashout rock paper scissors heads tails"
CHOICES = (
    "under over above below classic flat chain crowd yes no true false low medium high easy hard "
    "expert master extreme player banker tie current earlier first new old text nightmare daredevil pairs"
)
COLOURS = "red black white green purple yellow cyan pink blue orange dark light"
ANIMALS = "lion cheetah elephant crocodile rhino penguin"
STRATEGIES = "even safe long one three five cheaper likelier random"
_WORDS = f"{VERDICTS} {STATUSES} {MOVES} {CHOICES} {COLOURS} {ANIMALS} {STRATEGIES}"
TERMS = (*_WORDS.split(), "less likely")
