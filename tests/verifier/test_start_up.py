import subprocess
import sys

CHECK = """
import sys
from verifier.cli.verify import main
main("stake dice --server-seed 0123456789abcdef0123456789abcdef --client-seed b --nonce 1".split())
print(*sys.modules)
"""


def test_one_check_imports_no_other_operator():
    imported = subprocess.check_output([sys.executable, "-c", CHECK], text=True).split()
    assert "verifier.schemes.stake" in imported
    assert not {"verifier.schemes.duel", "verifier.schemes.fairhand", "django"} & set(imported)
