"""gunicorn, and the ASGI entry that stands between it and Django."""
