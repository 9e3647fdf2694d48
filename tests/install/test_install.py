"""`make test-install`: these need the package index, so `make test` leaves them out."""

import re
import subprocess
import sys

import pytest

from tests.support.site import ROOT, Site


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_outside_the_checkout(tmp_path, source):
    package = f"git+file://{ROOT}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    subprocess.run([tmp_path / "env/bin/pip", "install", "-q", package], check=True)

    with Site(tmp_path / "site", fresh=True, command=[tmp_path / "env/bin/fairhand"]) as site:
        visitor = site.guest()
        page = visitor.press("start")
        assert page.read("#balance") == "999.00"
        for address in re.findall(r'"(/static/[^"]+)"', page.html):
            assert "immutable" in visitor.client.get(address).headers["Cache-Control"]
        assert visitor.get("/verify/").status == 200
        visitor.client.headers["Accept-Language"] = "nl"
        page = visitor.get("/hilo/")
        assert (page.read("#balance"), page.read("#skip")) == ("999,00", "Overslaan")
        assert "steen" in visitor.client.get(page.soup.select_one("[src*=words]")["src"]).text
