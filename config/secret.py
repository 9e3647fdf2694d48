import os

from django.conf import settings
from django.db import connection

from config.models import SiteKey


def shared() -> str:
    """The secret key that all of a site's servers and commands agree on."""
    if os.environ.get("FAIRHAND_SECRET_KEY") or connection.vendor != "postgresql":
        return str(settings.SECRET_KEY)
    return SiteKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})[0].value
