from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from games.accounts.command_checks import confirm, require_site, site_exists, site_place
from games.crash import beacons, chains, clock, rules
from games.crash.models import Chain, Table
from games.fair.refusal import Refusal

NO_CHAIN = "There is no chain yet. The first start makes one."


class Command(BaseCommand):
    help = "Commit to, salt and inspect the crash table's hash chains. None of it needs a network."
    requires_system_checks = ()  # they import every page, which takes longer than a short chain

    def add_arguments(self, parser: ArgumentParser) -> None:
        jobs = parser.add_subparsers(dest="job", required=True)
        new = jobs.add_parser(
            "new", help="make a chain, and publish it with its future salt's source"
        )
        new.add_argument("--length", type=int, default=chains.DEFAULT_LENGTH)
        source = new.add_mutually_exclusive_group()
        source.add_argument(
            "--drand", type=int, metavar="ROUND", help="default: the one due in a day"
        )
        source.add_argument("--bitcoin", type=int, metavar="HEIGHT", help="a block not yet mined")
        salt = jobs.add_parser("salt", help="give a published chain its salt, once")
        salt.add_argument(
            "value", help="the drand round's signature or JSON, or the block's header"
        )
        salt.add_argument("--yes", action="store_true", help="do not ask about a block's height")
        salt.add_argument("--chain", type=int, help="which chain, if several are waiting")
        jobs.add_parser("status", help="list the chains, and warn when they are running out")

    def handle(self, *, job: str, **options: Any) -> None:
        if job == "salt":
            require_site(migrated=False)
        elif not site_exists():
            self.stdout.write(f"There is no site at {site_place()} yet.")
            if job == "status":
                self.stdout.write(NO_CHAIN)
                return
            self.stdout.write("This begins one.")
        call_command("migrate", verbosity=0)
        try:
            if job == "new":
                self._new(options["length"], options["drand"], options["bitcoin"])
            elif job == "salt":
                self._salt(options["value"], options["chain"], options["yes"])
            else:
                self._status()
        except Refusal as refusal:
            raise CommandError(refusal.message, returncode=2) from None

    def _new(self, length: int, drand: int | None, bitcoin: int | None) -> None:
        kind, number = ("drand", drand) if bitcoin is None else ("bitcoin", bitcoin)
        if number is None:
            number = beacons.drand_round_after(clock.moment(clock.now()) + chains.LEAD)
        if not 1 <= number < 10**10:
            raise Refusal.of(
                "source_out_of_range",
                "A drand round or a block's height is from 1 to 9,999,999,999.",
            )
        with tqdm(total=length, unit=" links", unit_scale=True, delay=0.2) as bar:
            chain = chains.make_chain(length=length, source=f"{kind}:{number}", progress=bar.update)
        self.stdout.write(f"Chain {chain.pk} of {length:,} rounds is published at /crash/chains/.")
        self.stdout.write(f"  terminating hash  {chain.terminating_hash}")
        if kind == "drand":
            due = f"{beacons.utc_text(beacons.drand_due(number))} UTC"
            self.stdout.write(f"  salt              drand quicknet round {number}, due {due}")
        else:
            self.stdout.write(
                f"  salt              Bitcoin block {number}; check that it is not yet mined"
            )
        self.stdout.write("Post both somewhere you cannot edit.")
        self.stdout.write(chains.how_to_salt(chain))

    def _salt(self, value: str, chain_id: int | None, yes: bool) -> None:
        chain = chains.with_salt(value=value, chain_id=chain_id)
        kind, _, height = chain.salt_source.partition(":")
        if kind == "bitcoin" and not yes:  # a header does not state its height
            confirm(f"A salt is for good. Is the hash of block {height} {chain.salt}?")
        chains.salt_chain(value=value, chain_id=chain.pk)
        self.stdout.write(f"Chain {chain.pk} is salted with {chain.salt}.")

    def _status(self) -> None:
        table = Table.objects.filter(slug=rules.CHAIN.slug).first()
        played, left = table.number if table else 0, 0
        for chain in Chain.objects.order_by("id"):
            unplayed = (
                chain.length
                if chain.last_round is None
                else min(chain.length, chain.last_round - played)
            )
            if chain.retired_at:
                stage = "retired"
            elif chain.salt is None:
                stage = "waiting for its salt"
            else:
                stage = (
                    f"{unplayed:,} of {chain.length:,} rounds left"
                    if unplayed > 0
                    else "played out"
                )
                left += max(0, unplayed)
            self.stdout.write(
                f"chain {chain.pk}  {chain.terminating_hash}  {chain.salt_source}  {stage}"
            )
        waiting = chains.successors().filter(salt=None)
        for chain in waiting:
            self.stdout.write(chains.how_to_salt(chain))
        if not Chain.objects.exists():
            self.stdout.write(NO_CHAIN)
        elif left < chains.RUNNING_OUT and not waiting:
            self.stdout.write(
                f"Warning: {left:,} salted rounds are left. `fairhand chain new` commits to more."
            )
