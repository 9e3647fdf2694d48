"""What a verdict on a paste may say. The bet is a Stake dice roll of 68.70."""

import hmac
import json

import pytest

from tests.verifier.paste.known import CLIENT, LINES, OTHER, ROLL, C, S

SEEDS = f"Stake dice\n{LINES}"
HONEST = f"{SEEDS}\nRoll: {ROLL}"
DIALOG = (
    "stake.com\nBet\nDice\nID 251,546,817,173\non 10/12/2026 at 06:28 PM\nBet\n0.00012000\n"
    "Multiplier\n2.00×\nPayout\n{payout}\n0\n25\n50\n75\n100\n{roll}\nMultiplier\n2.0000\n"
    f"Roll Over\n50.50\nWin Chance\n49.5000\n{LINES}".replace(": ", "\n")
)
CAPTIONS = {
    "nl": ("Serverseed", "Gehashte serverseed", "Clientseed", "Nonce", "Uitkomst"),
    "de": ("Server-Seed", "Server-Seed (gehasht)", "Client-Seed", "Nonce", "Ergebnis"),
    "fr": ("Graine du serveur", "Graine hachée", "Graine du client", "Nonce", "Résultat"),
    "es": ("Semilla del servidor", "Hash de la semilla", "Semilla del cliente", "Nonce", "Tirada"),
    "pt": ("Semente do servidor", "Hash do servidor", "Semente do cliente", "Nonce", "Resultado"),
    "ru": ("Серверный сид", "Хеш серверного сида", "Клиентский сид", "Нонс", "Результат"),
    "tr": ("Sunucu Tohumu", "Sunucu Tohumu (Karma)", "İstemci Tohumu", "Nonce", "Sonuç"),
    "ja": ("サーバーシード", "サーバーシード（ハッシュ）", "クライアントシード", "ノンス", "結果"),
    "zh": ("服务器种子", "服务器种子哈希", "客户端种子", "随机数", "结果"),
}


@pytest.fixture
def ask(stranger):
    return lambda q: stranger.client.post("/verify/", {"q": q, "format": "json"}).json()


@pytest.mark.parametrize("captions", CAPTIONS.values(), ids=CAPTIONS)
@pytest.mark.parametrize(("roll", "verdict"), [("68,70", "verified"), ("12,34", "mismatch")])
def test_captions_in_each_language_serve_a_paste_and_a_sheet(ask, captions, roll, verdict):
    values = (S, C, CLIENT, "44", roll)
    assert (
        ask("Stake dice\n" + "\n".join(map("{}: {}".format, captions, values)))["verdict"]
        == verdict
    )
    sheet = "\n".join(
        ";".join(row) for row in [("operator", "game", *captions), ("stake", "dice", *values)]
    )
    assert ask(sheet)["verdict"] == verdict


@pytest.mark.parametrize(
    ("roll", "payout", "failed"),
    [
        (ROLL, "0.00024000", []),
        (ROLL, "0.00022000", ["payout"]),
        ("70.01", "0.00024000", ["outcomes"]),
    ],
)
def test_a_whole_dialog_gets_its_roll_and_its_payout_checked(ask, roll, payout, failed):
    checks = ask(DIALOG.format(roll=roll, payout=payout))["checks"]
    assert [each["name"] for each in checks] == ["commitment", "outcomes", "payout"]
    assert [each["name"] for each in checks if not each["ok"]] == failed


@pytest.mark.parametrize(
    "text",
    [
        HONEST.replace(S, S.replace("0", "O")),
        HONEST.replace(S, f"{S[:40]}\n> {S[40:]}"),
        HONEST.replace("\n", " \\\n"),
        HONEST.replace("Client Seed", "Client Seed [yours]"),
        HONEST.replace("Client Seed", "Client Seed (up to 64 letters)"),
        f"stake dice <server>{S}</server><hash>{C}</hash><client>{CLIENT}</client>"
        f"<nonce>44</nonce><roll>{ROLL}</roll>",
        f"on stake dice I rolled {ROLL}, my client seed was {CLIENT} and the nonce 44. {C} {S}",
        "stake.com dice "
        + json.dumps({"serverSeed": {"seed": S, "seedHash": C}, "clientSeed": {"seed": CLIENT}})
        + f" --nonce 44 --roll {ROLL}",
    ],
)
def test_an_honest_round_passes_however_it_was_copied(ask, text):
    assert ask(text)["verdict"] == "verified"


@pytest.mark.parametrize(
    "text",
    [
        *(HONEST.replace(S, words) for words in ("Seed hasn't been revealed yet", "N/A", S[:60])),
        *(HONEST.replace(CLIENT, words) for words in ("Hidden", "same as before", "781f...58d6")),
        HONEST.replace(S, S[:-1] + "0"),
        HONEST.replace(f"Server Seed (Hashed): {C}\n", "").replace(S, C),
        HONEST.replace(f"Server Seed (Hashed): {C}", f"Next Server Seed (Hashed): {OTHER}"),
        HONEST.replace("Nonce: 44", "Nonce: 43 or 45"),
        *(
            f"{SEEDS}\n{words}"
            for words in ("Roll: > 50.50", "Roll: 50.50 over", "Result: 0.00 BTC")
        ),
        *(f"{SEEDS}\n{words}" for words in ("I needed to roll 50.50", "Previous roll: 12.11")),
        f"{SEEDS}\nRoll under: 9.90\nBet: 1.000\nPayout: 0.000\nI got 82.90",
        f"{SEEDS}\nthe site gave 12.34, and you get {ROLL}",
        *(f"{who}\n{SEEDS}\nRoll: 12.34" for who in ("at rainbet.com", "I played on Thrill")),
    ],
)
def test_a_doubtful_paste_is_neither_passed_nor_failed(ask, text):
    assert ask(text)["verdict"] in ("computed", "incomplete")


def test_a_seed_that_is_not_the_one_committed_to_fails_only_at_a_listed_operator(ask):
    assert ask(HONEST.replace(C, OTHER))["verdict"] == "mismatch"
    assert ask(HONEST.replace(C, OTHER).replace("Stake", "Phoenix"))["verdict"] == "incomplete"


def test_a_range_of_nonces_lists_those_rounds(ask):
    rounds = ask(SEEDS.replace("Nonce: 44", "Nonces 42 to 46"))["rounds"]
    assert [each["nonce"] for each in rounds] == ["42", "43", "44", "45", "46"]
    assert rounds[2]["outcomes"] == ROLL


def test_a_seed_that_changes_between_rounds_accuses_no_one(ask):
    text = f"{HONEST}\nClient Seed: z9\nNonce: 1\nRoll: 1.11\nNonce: 2\nRoll: 2.22"
    answer = ask(text)
    assert (answer["rounds"], answer["verified"], answer["failed"]) == (3, 1, 0)


def test_too_many_bets_are_sent_to_the_audit(ask):
    rows = "".join(f"\nnonce {nonce}: 1.11" for nonce in range(101))
    assert "at most 100 bets" in ask(SEEDS.replace("\nNonce: 44", rows))["errors"]["q"]


def test_money_received_in_a_sentence_is_never_passed_over(ask):
    answer = ask(f"{HONEST}\nI got 3 USDT")
    assert (answer["verdict"], answer["read"]["payout"]) == ("computed", "3")


def test_a_round_that_cannot_be_drawn_yet_is_incomplete(ask):
    answer = ask(SEEDS.replace("44", ""))
    assert (answer["verdict"], "nonce" in answer["missing"]) == ("incomplete", True)


def test_tiles_told_move_by_move_are_one_list(ask):
    moves = json.dumps({"minesCount": 3, "rounds": [{"field": 6}, {"field": 18}]})
    assert ask(f"Stake mines\n{LINES}\n{moves}")["read"]["opened"] == "6,18"


@pytest.mark.parametrize(("first", "verdict"), [(0, "verified"), (1, "verified"), (5, "mismatch")])
def test_keno_numbers_may_count_from_zero_or_from_one(ask, first, verdict):
    message = (f"{CLIENT}:44:{cursor}".encode() for cursor in (0, 1))
    stream = b"".join(hmac.digest(S.encode(), each, "sha256") for each in message)
    board = list(range(40))
    drawn = [
        board.pop(int.from_bytes(stream[at : at + 4]) * len(board) >> 32) for at in range(0, 40, 4)
    ]
    numbers = ", ".join(str((place + first - 1) % 40 + 1) for place in drawn)
    assert ask(f"Stake keno\n{LINES}\nDrawn numbers: {numbers}")["verdict"] == verdict


def test_a_calculators_result_does_not_pass_for_the_one_on_screen(ask):
    assert ask(f"{SEEDS}\nVerifier result: {ROLL}\nOn screen: 12.3")["verdict"] != "verified"
