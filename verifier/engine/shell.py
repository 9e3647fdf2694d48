"""Shell lines that reproduce a hash with nothing but `openssl`."""

import shlex


def _argument(text: str) -> str:
    if text.isprintable():
        return shlex.quote(text)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in text.encode()) + "'"


def _feed(data: str | bytes) -> str:
    if isinstance(data, bytes):
        return f"printf %s {data.hex()} | xxd -r -p"
    return f"printf %s {_argument(data)}"


def hash_line(data: str | bytes, algorithm: str = "sha256") -> str:
    return f"{_feed(data)} | openssl dgst -{algorithm}"


def hmac_line(key: str | bytes, message: str | bytes, algorithm: str = "sha256") -> str:
    if isinstance(key, bytes):
        return f"{hash_line(message, algorithm)} -mac HMAC -macopt hexkey:{key.hex()}"
    return f"{hash_line(message, algorithm)} -hmac {_argument(key)}"
