import os

from django.conf import settings

from config.models import SiteKey


def shared() -> str:
    """The secret key that a site's servers agree on. A generated one goes where the database goes."""
    if os.environ.get("FAIRHAND_SECRET_KEY"):
        return str(settings.SECRET_KEY)
    return SiteKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})[0].value


def known() -> list[str]:
    """Those from which an earlier release may have derived the signing key."""
    return [str(settings.SECRET_KEY), *SiteKey.objects.values_list("value", flat=True)]
