"""The released names of modules that now live elsewhere. Importing one gives the module itself."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "verifier.audit.opening": "verifier.intake.opening",
    "verifier.engine.chain_crash": "verifier.chains.eras",
    "verifier.engine.checkpoints": "verifier.chains.checkpoints",
    "verifier.engine.crash": "verifier.chains.crash",
    "verifier.engine.formulas": "verifier.chains.formulas",
    "verifier.engine.house": "verifier.schemes.fairhand.games",
    "verifier.engine.house_crash": "verifier.schemes.fairhand.crash",
    "verifier.paste": "verifier.intake.paste",
    "verifier.paste.reading": "verifier.intake.paste.reading",
}


class _Forwarder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def install() -> None:
    sys.meta_path.insert(0, _Forwarder())
