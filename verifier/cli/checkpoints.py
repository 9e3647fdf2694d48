"""`fairhand checkpoints`: prove the shipped checkpoints again, link by link, against the anchors."""

import argparse

from tqdm import tqdm

from games.fair.refusal import Refusal
from verifier.chains.checkpoints import Chain
from verifier.chains.eras import ChainGame
from verifier.schemes import OPERATORS


def known_chains() -> list[Chain]:
    schemes = (scheme for operator in OPERATORS.values() for scheme in operator.schemes)
    return [chain for s in schemes if isinstance(s, ChainGame) for chain in s.chains.values()]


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
    total = sum(chain.latest[0] - chain.offset for chain in chains)
    with tqdm(total=total, unit=" links", unit_scale=True, leave=False, disable=None) as bar:
        for chain in chains:
            try:
                text = "".join(chain.compute(bar.update))
                if write:
                    chain.path.write_text(text)
                if not chain.path.exists() or chain.path.read_text() != text:
                    raise Refusal(f"{chain.key}: the shipped checkpoints differ from the chain.")
            except Refusal as refusal:
                wrong += 1
                bar.write(f"FAIL  {refusal.message}")
            else:
                bar.write(
                    f"ok    {chain.key}: {'leads to its anchor' if chain.anchor else 'links up; no anchor is known'}"
                )
    return 1 if wrong else 0
