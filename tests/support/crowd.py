"""Many signed-in guests, made at once, and their requests to a crash table."""

import asyncio
import json
import subprocess
import sys
from urllib.parse import urlencode

from tests.support.site import ROOT

TOKEN = "c" * 32
MASKED = "a" * 32 + TOKEN  # as a page's form holds it


def guests(site, count):
    """A name and a session key for each."""
    command = [sys.executable, "-m", __name__, str(count)]
    env = {"DJANGO_SETTINGS_MODULE": "config.settings"} | site.env
    return json.loads(subprocess.check_output(command, env=env, cwd=ROOT))


def request(slug, session, **form):
    """As the page sends it from a browser."""
    body = urlencode({"csrfmiddlewaretoken": MASKED} | form)
    accepted = "application/json, text/html" if form["action"] == "start" else "*/*"
    return (
        f"POST /crash/{slug}/ HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
        f"HX-Request: true\r\nHX-Target: game\r\nHX-Trigger: game\r\nAccept: {accepted}\r\n"
        f"HX-Current-URL: http://localhost/crash/{slug}/\r\nReferer: http://localhost/\r\n"
        "User-Agent: Mozilla/5.0\r\nAccept-Language: en-GB,en;q=0.9\r\nAccept-Encoding: gzip\r\n"
        f"Cookie: csrftoken={TOKEN}; {session}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}"
    ).encode()


async def post(port, slug, session, **form):
    """The whole response."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write(
            request(slug, session, **form).replace(b"\r\n", b"\r\nConnection: close\r\n", 1)
        )
        return await reader.read()
    finally:
        writer.close()


def _make(count):
    import django

    django.setup()
    from django.conf import settings
    from django.contrib import auth
    from django.contrib.sessions.backends.db import SessionStore
    from django.db import transaction

    from games.accounts.services import create_guest

    with transaction.atomic():
        for _ in range(count):
            player, session = create_guest(), SessionStore()
            session[auth.SESSION_KEY] = str(player.pk)
            session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
            session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
            session.create()
            name = player.name_for(player.username, player.public_id)
            yield name, f"{settings.SESSION_COOKIE_NAME}={session.session_key}"


if __name__ == "__main__":
    print(json.dumps(list(_make(int(sys.argv[1])))))
