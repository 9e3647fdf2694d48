"""What the dice sites have in common: their evidence, and where a player finds the values."""

from games.fair.messages import phrase

WHERE = phrase(
    "A bet's fairness details give your seed and the hashed server seed, and its nonce if the site has one. Changing your seeds reveals the server seed."
)
ONE_ANSWER = phrase(
    "It reproduces one answer in a third party's tests (github.com/Seuntjie900/Gambler.Bot.Core), which looks like a real bet but does not say so. The commitment is not confirmed."
)
