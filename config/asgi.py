"""The one ASGI entry. Django runs as WSGI in a bounded pool, which is quicker than its own ASGI."""

import os

from django.core.wsgi import get_wsgi_application
from django.db import connection

from config.server import bad_headers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django = get_wsgi_application()
django.request_class = bad_headers.UploadSafeRequest

from config.server.entry import AsgiEntry  # noqa: E402  (it needs the models loaded)

if connection.vendor == "postgresql":
    from config.postgres.connection import Connection

    Connection.serving = True

application = AsgiEntry(django)
