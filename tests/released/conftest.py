"""What the first release left in its users' hands. Never regenerate or edit these files.

`stored/` was written by that release, for one player in Chromium: two rounds of each game, a bet at
each crash table, a rotation, and a Hi-Lo round left open. `own_game/` is its coin flip under another
name, as its manual told people to write a game.
"""

collect_ignore = ["own_game"]
