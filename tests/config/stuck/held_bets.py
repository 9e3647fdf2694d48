"""The command, with room for few bets, and taking none until its folder has a file named `go`."""

from math import inf
from pathlib import Path

import django

from config.cli import main
from tests.support.site import wait_until

if __name__ == "__main__":
    django.setup()
    from config.server import desks
    from games.crash import bets

    def held(*arguments, take=bets.take):
        wait_until(Path("go").exists, inf)
        return take(*arguments)

    desks.MOST_GATHERED, desks.MOST_ALONE, bets.take = 3, 2, held
    main()
