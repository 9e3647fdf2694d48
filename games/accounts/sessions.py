"""Who is signed in, for many requests at once."""

from collections.abc import Collection

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.accounts.models import Player


def players_by_session(keys: Collection[str]) -> dict[str, Player]:
    """As `django.contrib.auth.get_user` decides: unexpired, and begun under the present password."""
    well_formed = [key for key in keys if key.isascii() and key.isalnum()]
    live = Session.objects.filter(session_key__in=well_formed, expire_date__gt=timezone.now())
    decode = SessionStore().decode
    decoded = ((key, decode(data)) for key, data in live.values_list("pk", "session_data"))
    sessions = {
        key: session
        for key, session in decoded
        if session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
    }
    named = Player.objects.filter(pk__in=[session[SESSION_KEY] for session in sessions.values()])
    players = {str(each.pk): each for each in named.select_related("wallet").defer("wallet__tally")}
    return {
        key: player
        for key, session in sessions.items()
        if (player := players.get(session[SESSION_KEY]))
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())
    }
