import hashlib

from games.rounds.models import Pair


def test_rotation_reveals_the_seed_and_opens_the_announced_one(visitor):
    first = visitor.rotate("one")
    active, announced = first.read("#active-commitment code"), first.read("#next-commitment code")
    page = visitor.rotate("two")
    revealed = page.read("dl.panel code")
    assert hashlib.sha256(revealed.encode()).hexdigest() == active
    assert page.read("#active-commitment code") == announced
    assert page.read("#next-commitment code") not in (active, announced)


def test_rotation_in_mid_round_is_refused_with_a_link_to_the_round(visitor):
    visitor.get("/rps/")
    visitor.press("start")
    page = visitor.rotate()
    assert "Finish your open round" in page.text
    assert page.soup.select_one("main a[href='/rps/']")
    assert not Pair.objects.filter(stage="revealed").exists()


def test_a_rotation_sent_twice_acts_once(visitor):
    form = visitor.rotate("one").form("rotate", client_seed="two")
    visitor.post(*form)
    assert visitor.post(*form).text.count("Rotated.") == 1
    assert visitor.post(form[0], form[1] | {"client_seed": "three"}).status == 409
    assert Pair.objects.filter(stage="revealed").count() == 1


def test_keeping_a_client_seed_is_allowed_with_a_warning(visitor):
    assert "used before" not in visitor.rotate("same").text
    assert "used before" in visitor.rotate("same").text


def test_a_client_seed_is_kept_as_given_up_to_64_characters(visitor):
    seed = " " + "é" * 62 + " "
    assert "at most 64" in visitor.rotate(seed + "x").text
    visitor.rotate(seed)
    assert Pair.objects.get(stage="active").client_seed == seed


def test_a_stranger_is_sent_to_sign_in(stranger):
    assert stranger.get("/account/seeds/").path.startswith("/account/sign-in/")
