from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from uvicorn_worker import UvicornWorker

from config.logs import OneLine


class OneLineLogger(Logger):  # type: ignore[misc]
    """The worker lends uvicorn these same handlers."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        for handler in self.error_log.handlers:
            handler.setFormatter(OneLine())


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS = {
        **UvicornWorker.CONFIG_KWARGS,
        "proxy_headers": False,
        "server_header": False,
        "access_log": False,
        "ws": "none",
    }


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, address: str, workers: int) -> None:
        self.options = {
            "bind": address,
            "workers": workers,
            "worker_class": f"{__name__}.Worker",
            "preload_app": True,
            "graceful_timeout": 10,
            "keepalive": 75,
            "logger_class": OneLineLogger,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            if name in self.cfg.settings:  # older gunicorns have no control socket
                self.cfg.set(name, value)

    def load(self) -> Any:
        from config.asgi import application

        return application
