"""The vocabulary of recipes. A game is a digest, a reader and a result, with its pay rule beside it.

From one declaration come the check, the worked steps, the form, the flags and the exact odds:

>>> from verifier.engine.parts import digests, readers, results
>>> from verifier.engine.parts.game import Game
>>> stream = digests.Hmac("{server_seed}", "{client_seed}:{nonce}:{cursor}")
>>> dice = Game("dice", "Dice", stream, results.Roll(readers.pick, 10_001, places=2))
>>> dice.verify({"server_seed": "def", "client_seed": "abc", "nonce": "1"}).outcomes
['43.05']
"""
