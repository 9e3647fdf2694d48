import gc
import os
import signal
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger
from uvicorn_worker import UvicornWorker

from config.logs import OneLine
from config.server.connections import HttpConnection

GRACE_SECONDS = 10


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
        "http": HttpConnection,
        "timeout_notify": 0,  # every second
    }

    def run(self) -> None:
        self.wsgi.start_children(self.sockets)
        # A batch of bets keeps thousands of objects alive, and the collector would walk them in vain.
        gc.freeze()
        gc.set_threshold(20_000)
        super().run()

    def init_signals(self) -> None:
        super().init_signals()
        # A terminal signals the whole group, and it is for the master to stop its workers.
        for number in (signal.SIGHUP, signal.SIGINT):
            signal.signal(number, signal.SIG_IGN)

    async def callback_notify(self) -> None:
        await super().callback_notify()
        # Only a new worker can make a new fork server.
        if os.getppid() != self.ppid or self.wsgi.children.fork_server.has_died():
            signal.alarm(GRACE_SECONDS)  # no master will end this worker if it lingers
            signal.raise_signal(signal.SIGTERM)


class Master(Arbiter):  # type: ignore[misc]
    """Every way to stop is the graceful one, since uvicorn's worker does not heed gunicorn's quick one."""

    def __init__(self, app: BaseApplication) -> None:
        self.under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().__init__(app)

    handle_int = handle_quit = Arbiter.handle_term

    def handle_hup(self) -> None:
        if not self.under_nohup:
            self.handle_term()


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, address: str, workers: int) -> None:
        self.options = {
            "bind": address,
            "workers": workers,
            "worker_class": f"{__name__}.Worker",
            "preload_app": True,
            "graceful_timeout": GRACE_SECONDS,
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

    def run(self) -> None:
        Master(self).run()
