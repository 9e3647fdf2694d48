"""`fairhand checkpoints`: prove the shipped checkpoints and index of high results, link by link."""

import argparse
from multiprocessing import get_context
from pathlib import Path

from tqdm import tqdm

from games.fair.refusal import Refusal
from verifier.audit.crash_history import tracks
from verifier.chains import highs
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import chain_games
from verifier.schemes import OPERATORS


def known_chains() -> list[Chain]:
    games = (game for operator in OPERATORS.values() for game in chain_games(operator))
    return [chain for game in games for chain in game.chains.values()]


def _prove(path: Path, computed: bytes, write: bool) -> None:
    if write:
        path.write_bytes(computed)
    if not path.exists() or path.read_bytes() != computed:
        raise Refusal(f"{path.name}: the shipped file differs from the chain.")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("fairhand checkpoints", description=__doc__)
    parser.add_argument(
        "--write", action="store_true", help="write the files, after a chain is added or extended"
    )
    known = {chain.key: chain for chain in known_chains()}
    parser.add_argument(
        "--chain", action="append", choices=known, help="only this chain; may be repeated"
    )
    options, wrong = parser.parse_args(arguments), 0
    write, chains = options.write, [known[key] for key in options.chain or known]
    indexed = [track for track in tracks() if track.formula.is_quick and track.chain in chains]
    total = sum(chain.latest[0] - chain.offset for chain in chains)
    total += sum(len(track.rounds) for track in indexed)
    with (
        get_context("fork").Pool() as pool,
        tqdm(total=total, unit=" links", unit_scale=True, leave=False, disable=None) as bar,
    ):
        for chain in chains:
            try:
                _prove(chain.path, "".join(chain.compute(bar.update)).encode(), write)
                for track in (each for each in indexed if each.chain == chain):
                    _prove(highs.path_of(track), highs.compute(track, pool.imap, bar.update), write)
            except Refusal as refusal:
                wrong += 1
                bar.write(f"FAIL  {refusal.message}")
            else:
                proved = "leads to its anchor" if chain.anchor else "links up; no anchor is known"
                if any(track.chain == chain for track in indexed):
                    proved += "; its index of high results is right"
                bar.write(f"ok    {chain.key}: {proved}")
    return 1 if wrong else 0
