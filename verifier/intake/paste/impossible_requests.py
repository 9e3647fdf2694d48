"""The two things most often asked for, which no one can do."""

import re

from games.fair.messages import Message

_PREDICT = re.compile(
    r"predict|forecast|\bnext (round|crash|game|roll|result|multiplier)\b(?! ?(hash|seed))"
    r"|predec|prever|prédi|vorhersag|voorspel|предска|прогноз|预测|予測|予想|tahmin|predic|previs",
    re.IGNORECASE,
)
_UNHASH = re.compile(
    r"\b(un-?hash|de-?hash|decrypt|decode|crack|reverse)(ing|er)?\b|ontsleutel|расшифр|解密|解読|entschlüssel|déchiffr|descifr",
    re.IGNORECASE,
)
NO_PREDICTION = Message(
    "no_prediction",
    "We are sorry: no one can predict the next round. It comes from a secret that the house still "
    "holds, and past hashes and results say nothing about it. Anyone who sells predictions or "
    "signals is a fraud, so please do not pay them. Rounds already played can be checked here.",
)
NO_UNHASHING = Message(
    "no_unhashing",
    "We are sorry: no one can unhash a seed. SHA-256 works one way only, and there are far too many "
    "seeds to try. Anyone who sells a tool for it is a fraud, so please do not pay them. Rotating "
    "your seeds reveals the old one, and then your past bets can be checked here.",
)


def answer(words: str) -> str:
    if _UNHASH.search(words):
        return NO_UNHASHING
    return NO_PREDICTION if _PREDICT.search(words) else ""
