"""What dialogs call each value. The translations are a model's."""

ENGLISH = {
    "server_seed": ("Server Seed", "Server seed", "Server Seed (revealed)", "Unhashed Server Seed"),
    "commitment": (
        "Server Seed (Hashed)",
        "Server Seed (hash)",
        "Hashed server seed",
        "Server Seed Hash",
    ),
    "client_seed": ("Client Seed", "Client seed"),
    "nonce": ("Nonce",),
    "hash": ("Hash", "Game Hash"),
    "result": ("Result",),
    "stake": ("Bet", "Bet Amount", "Amount", "Wager"),
    "multiplier": ("Multiplier",),
    "payout": ("Payout",),
    "over": ("Roll Over",),
    "under": ("Roll Under",),
    "target": ("Target", "Target Multiplier"),
    "cashout": ("Cashout At", "Auto Cashout"),
    "mines": ("Mines",),
    "opened": ("Opened", "Tiles Opened"),
    "picks": ("Picks", "Selected Numbers"),
    "risk": ("Risk",),
    "rows": ("Rows",),
    "segments": ("Segments",),
}
RESULTS = {
    "Dice": ("Roll", "Rolled"),
    "Classic Dice": ("Roll",),
    "Crash": ("Crashed At", "Crash Point"),
    "Keno": ("Numbers Drawn",),
    "Mines": ("Mine Positions",),
}

_ROLES = (
    "server_seed commitment client_seed nonce result stake multiplier payout target over under risk"
)
_TRANSLATED = {
    "nl": "Serverseed|Serverseed (gehasht)|Clientseed|Nonce|Resultaat|Inzet|Vermenigvuldiger|Uitbetaling|Doel|Rol boven|Rol onder|Risico",
    "de": "Server-Seed|Server-Seed (gehasht)|Client-Seed|Nonce|Ergebnis|Einsatz|Multiplikator|Auszahlung|Ziel|Über|Unter|Risiko",
    "fr": "Graine du serveur|Graine du serveur (hachée)|Graine du client|Nonce|Résultat|Mise|Multiplicateur|Paiement|Cible|Plus de|Moins de|Risque",
    "es": "Semilla del servidor|Semilla del servidor (hash)|Semilla del cliente|Nonce|Resultado|Apuesta|Multiplicador|Pago|Objetivo|Más de|Menos de|Riesgo",
    "pt": "Semente do servidor|Semente do servidor (com hash)|Semente do cliente|Nonce|Resultado|Aposta|Multiplicador|Pagamento|Alvo|Acima de|Abaixo de|Risco",
    "ru": "Сид сервера|Сид сервера (хеш)|Сид клиента|Одноразовый номер|Результат|Ставка|Коэффициент|Выплата|Цель|Больше|Меньше|Риск",
    "tr": "Sunucu tohumu|Sunucu tohumu (karma)|İstemci tohumu|Nonce|Sonuç|Bahis|Çarpan|Ödeme|Hedef|Üstü|Altı|Risk",
    "ja": "サーバーシード|サーバーシード（ハッシュ）|クライアントシード|ノンス|結果|ベット|倍率|ペイアウト|ターゲット|ロールオーバー|ロールアンダー|リスク",
    "zh": "服务器种子|服务器种子（散列化）|客户端种子|随机数|结果|投注额|乘数|支付额|目标|掷大于|掷小于|风险",
    # Two that the verifier does not set out to know.
    "pl": "Ziarno serwera|Ziarno serwera (skrót)|Ziarno klienta|Licznik|Wynik|Stawka|Mnożnik|Wypłata|Cel|Powyżej|Poniżej|Ryzyko",
    "ko": "서버 시드|서버 시드 (해시)|클라이언트 시드|논스|결과|베팅|배수|지급액|목표|초과|미만|위험",
}
LANGUAGES = {
    code: dict(zip(_ROLES.split(), text.split("|"), strict=True))
    for code, text in _TRANSLATED.items()
}
WITH_A_DECIMAL_POINT = ("ja", "zh", "ko")

UNKNOWN = {
    "server_seed": ("Secret", "House key", "Server Seed [v2]", "s"),
    "commitment": ("Fingerprint", "Promise", "Server Seed [locked]", "h"),
    "client_seed": ("Your phrase", "Lucky word", "Client Seed [yours]", "c"),
    "nonce": ("Counter", "Play no.", "n"),
    "hash": ("Proof", "Fingerprint"),
    "result": ("Landed", "You got", "Final", "Score"),
    "stake": ("Risked", "In"),
    "multiplier": ("Factor", "Odds"),
    "payout": ("Returned", "Out"),
    "target": ("Goal", "Aim"),
    "cashout": ("Left at", "Exit"),
}
