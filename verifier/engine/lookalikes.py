"""Characters that an eye, or a phone that reads a screenshot, takes for one another."""

_LONGEST = 130  # of any seed that we know
# Cyrillic and Greek letters among them.
_AS_HEX = str.maketrans("OoОоΟοØlI|аАсСеЕВ", "0000000111aacceeb")
_CONFUSED = ("0Oo", "1lI", "5S", "8B", "2Z")


def lookalikes(seed: str) -> list[str]:
    """The seed read as hex, then with each one character taken for another.

    >>> lookalikes("aOO")
    ['a00', 'a0O', 'aoO', 'aO0', 'aOo']
    """
    if len(seed) > _LONGEST:
        return []
    found = [seed.translate(_AS_HEX)]
    if set(seed) - set("0123456789abcdef"):  # in plain hex, no digit can stand for such a letter
        for at, char in enumerate(seed):
            others = next((group for group in _CONFUSED if char in group), "")
            found += [seed[:at] + other + seed[at + 1 :] for other in others]
    return [each for each in dict.fromkeys(found) if each != seed]
