"""The one ASGI entry. Django runs as WSGI in a bounded pool, which is quicker than its own ASGI."""

import os

from django.core.wsgi import get_wsgi_application

from config.server.bridge import Bridge

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = Bridge(get_wsgi_application(), threads=8)
