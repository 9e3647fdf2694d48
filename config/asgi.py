"""The one ASGI entry. Django runs as WSGI in a bounded pool, which is quicker than its own ASGI."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django = get_wsgi_application()

from config.server.entry import Entry  # noqa: E402  (it needs the models loaded)

application = Entry(django)
