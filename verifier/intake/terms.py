"""The words that captions are made of, in the players' main languages.

English, Dutch, German, French, Spanish, Portuguese, Russian, Turkish, Japanese and Chinese.
A star stands for any ending, and an underscore for a space.
"""

import re
import unicodedata
from collections.abc import Sequence

FILLER = "(filler)"
PAIRS = ("active", "previous", "next")
GAMES = {
    "dice": "dice dobbel* würfel* dés dado dados кости кубик* дайс* zar ダイス サイコロ 骰子",
    "limbo": "limbo лимбо リンボ",
    "crash": "crash краш* クラッシュ 崩盘",
    "plinko": "plinko плинко プリンコ",
    "keno": "keno кено キノ ケノ 基诺",
    "roulette": "roulette ruleta roleta рулетк* rulet ルーレット 轮盘",
}
_WORDS = {
    **GAMES,
    "server": "server serveur servidor сервер* sunucu* サーバー サーバ 服务器 服务端 伺服器",
    "client": "client cliente klant* kunde* клиент* istemci* müşteri クライアント 客户端 客戶端 客户",
    "player": "player* user* speler* spieler* joueur* jugador* jogador* игрок* oyuncu* プレイヤー 玩家 用户",
    "seed": "seed zaad startwert graine* semence semilla* semente* сид сида сиды зерно семя tohum* シード 种子 種子",
    "hash": "hash* gehash* sha256 sha-256 cipher encrypted haché* hachage empreinte cifrad* encriptad* "
    "criptografad* verschlüsselt* versleuteld* хеш* хэш* захеш* захэш* зашифр* karma* şifreli "
    "ハッシュ 哈希 散列 雜湊",
    "commitment": "commit* compromiso compromisso engagement",
    "plain": "unhashed un-hashed not_hashed non_hashed non-hashed plain* unencrypted ongehash* ungehash* "
    "unverschlüsselt* non_haché* sin_hash sem_hash нехеш* нехэш* без_хеша 未哈希 未散列 非ハッシュ ハッシュ化前",
    "revealed": "revealed secret onthuld* aufgedeckt* révélé* revelad* раскрыт*",
    "sha512": "sha512 sha-512 combined",
    "salt": "salt zout salz соль ソルト 盐",
    "nonce": "nonce nonces нонс* ナンス ノンス 随机数 隨機數 现时标志",
    "end": "end last until to_nonce",
    "active": "active current actief actieve huidig* aktiv* aktuell* actif actuel* activ* actual ativ* atual "
    "активн* текущ* aktif mevcut アクティブ 現在 当前 活跃",
    "previous": "previous prev old vorig* oude vorherig* alte alter précédent* ancien* anterior предыдущ* "
    "прошл* стар* önceki eski 前の 前回 以前 上一 之前",
    "next": "next after_that new rotate volgend* nieuw* nächst* neue* suivant* prochain* nouve* siguiente próxim* "
    "nuev* novo nova следующ* новый sonraki yeni 次の 次回 新しい 下一 新的",
    "pair": "pair seeds paar paire par пара çifti ペア",
    "claimed": "result* cards kaarten karten cartes cartas карты mine_positions mines_positions outcome* roll rolled rolls landed drawn showed shown shows on_screen displayed crashed crash_point "
    "bust busted came_up winning_number uitkomst kwam_uit worp gegooid ergebnis gewinnzahl wurf gewürfelt résultat* numéro_gagnant tirage tirada número_ganador salió saiu deu rolagem "
    "результат* итог выпал* бросок sonuç* sonucu 結果 出目 结果 点数 开奖 开奖号码",
    "over": "over above roll_over rollover rol_boven boven über plus_de au-dessus más_de mayor sobre acima mais_de "
    "больше выше üstü üzeri* オーバー 以上 大于 高于",
    "under": "under below roll_under rollunder rol_onder onder unter moins_de dessous au-dessous menos_de menor debajo abajo abaixo "
    "меньше ниже altı altında アンダー 以下 未満 小于 低于",
    "target": "target* auto_cashout auto_cash autocashout prediction doel* ziel* cible objectif objetivo alvo цель целев* hedef* ターゲット 目標 目标",
    "side": "side condition direction",
    "multiplier": "multipl* multi odds rate vermenigvuldig* множител* коэф* çarpan* 倍率 乘数 倍数 赔率",
    "payout": "payout* paid payé pagaron pagou pagaram uitbeta* auszahlung* ausgezahlt paiement pago pagamento выплат* ödeme* "
    "ペイアウト 払戻金 配当 支払 支付 派彩 赔付",
    "got": "got won win winnings received gewinn gain gains ganho выигрыш kazanç",
    "cashed_at": "cashout cash_out cashed* cashed_out cash-out retiro retirada кэшаут キャッシュアウト",
    "stake": "bet stake amount wager* inzet einsatz wette mise pari montant apuesta monto aposta "
    "ставк* сумма bahis* miktar* tutar* ベット ベット額 賭け金 投注 投注额 下注 金额",
    "id": "id iid number no nr nummer numéro número номер numara* 番号 编号",
    "round": "round ronde runde manche ronda rodada раунд* tur ラウンド 回合",
    "game": "game spel spiel jeu juego jogo игра игры oyun ゲーム 游戏",
    "operator": "casino operator provider site website казино",
    "opened": "opened clicked field geopend geöffnet ouvertes abiertas abertas открыт*",
    "picks": "pick picks picked selected chose gekozen gewählt choisis elegidos escolhidos",
    "mines": "mines bombs mijnen minen minas мины мин mayın* マインズ 地雷",
    "rows": "rows row pins rijen reihen lignes rangées filas linhas ряд* строк* satır* sıra 行数 排数",
    "segments": "segment* сегмент* セグメント",
    "risk": "risk risico risiko risque riesgo risco риск* リスク 风险",
    "difficulty": "difficult* moeilijk* schwierig* dificul* сложност* zorluk 難易度 难度",
    "low": "low laag niedrig faible bajo baixo низк* düşük 低",
    "medium": "medium gemiddeld mittel moyen medio средн* orta 中 中等 ミディアム",
    "classic": "classic klassi* classique clásico clássico класси* klasik クラシック 经典",
    "high": "high hoog hoch élevé alto высок* yüksek 高",
    "profit": "profit profit_loss winst_verlies gewinn_verlust p_l pnl winst bénéfice beneficio ganancia lucro прибыль kâr 利益 損益 利润 盈亏",
    "(aside)": "final_nonce balance chance total made time date hex decimal cursor index example expected "
    "need needed should would wanted hoping to_roll to_win ago moest sollte devrait debería deveria должен "
    "calculator computed saldo kans guthaben kontostand gewinnchance solde probabil* "
    "баланс шанс* всего bakiye şans* toplam 残高 勝率 余额 胜率 概率",
    FILLER: "a an the my your our this that it i is was were be of on at in for and with as said says value "
    "count numbers tiles final please can check is fair original originals hi hello help play played verify "
    "copy copied change const let var de het van op mijn der die das des mein* ist war le la les du mon ma est "
    "était el del mi es era fue o do da meu minha foi мой моя был* это benim の は が 化 済み 是 为 的 值 已",
}
_DENIAL = re.compile(
    r"(?i)\b(nothing|not|no|never|zero|niets|niet|geen|nichts|nicht|keine?|rien|pas|aucun|nada|não"
    r"|ничего|не|hiç|yok)\b|n't\b|なし|ゼロ|ない|ません|没|未"
)
_LOSS = re.compile(
    r"(?i)\b(los[et]|loss|blew|explod|verl[io]e[rs]|verloren|verlust|perd[iu]|perte\b|проигр|kay[bı])"
    r"|\b(is_?)?w[io]n\W{1,4}false|負け|输了"
)
_ROTATION = re.compile(
    r"(?i)\b(now|nu|jetzt|maintenant|ahora|agora|теперь|сейчас|şimdi)\b|\b(ge)?rot(at|eer|ier|é|[eo]\b|aci)"
    r"|сменил|ローテ|现在|轮换"
)
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # scripts that write no spaces
_MARKS = dict.fromkeys(range(0x300, 0x370)) | {ord("ı"): "i"}
_LONGEST_STEM = 14


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKD", word.casefold()).translate(_MARKS)


_TERMS = {_folded(word): term for term, words in _WORDS.items() for word in words.split()}
_RUN_TOGETHER = sorted(
    (w for words in _WORDS.values() for w in words.split() if re.match(f"[{_UNSPACED}]", w)),
    key=len,
    reverse=True,
)
_PARTS = re.compile(f"({'|'.join(_RUN_TOGETHER)}|(?i:server|client(?!e\\b)|seed(?!s)|nonce(?!s)))")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")


def _term(word: str) -> str:
    if term := _TERMS.get(word):
        return term
    stems = (f"{word[:length]}*" for length in range(min(len(word), _LONGEST_STEM), 2, -1))
    return next((_TERMS[stem] for stem in stems if stem in _TERMS), "")


def _of_words(words: Sequence[str]) -> list[str]:
    found, index = [], 0
    while index < len(words):
        both = words[index : index + 2]
        pair = len(both) == 2 and (_TERMS.get("_".join(both)) or _TERMS.get("-".join(both)))
        found.append(pair or _term(words[index]))
        index += 2 if pair else 1
    return found


def of_text(text: str) -> list[str]:
    """A term for each word, which is empty where the word is not known.

    >>> of_text("serverSeedHash"), of_text("Semilla del cliente"), of_text("幸运结果")
    (['server', 'seed', 'hash'], ['seed', '(filler)', 'client'], ['', 'claimed'])
    """
    spaced = " ".join(_PARTS.split(_HUMP.sub(" ", text)))
    return _of_words([_folded(word) for word in _WORD.findall(spaced)])


def says_lost(text: str) -> bool:
    """
    >>> [says_lost(text) for text in ("it counted as a loss", '"won": false', "so close")]
    [True, True, False]
    """
    return bool(_LOSS.search(text))


def says_rotated(text: str) -> bool:
    return bool(_ROTATION.search(text))


def says_unpaid(words: Sequence[str]) -> bool:
    """
    >>> says_unpaid("they paid me nothing".split()), says_unpaid("is this payout fair".split())
    (True, False)
    """
    denials = (at for at, word in enumerate(words) if _DENIAL.search(word))
    near = (word for at in denials for word in words[max(0, at - 2) : at + 3])
    return any(word.lower() == "pay" or "payout" in of_text(word[:40]) for word in near)
