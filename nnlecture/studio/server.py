"""Runs the studio on this computer's loopback address."""

import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from nnlecture.errors import InputError
from nnlecture.studio.guard import HOST, Guard
from nnlecture.studio.routes import application
from nnlecture.studio.session import Session


def serve(lesson: Path | None, port: int, announce: Callable[[str], None]) -> None:
    """Until it is interrupted. Port 0 is any free one. `announce` gets the address."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(f"--port {port}: {cause}. Choose another, or leave it out.") from None
    with listener, Session(lesson) as session:
        # Or each answer's last packet waits 40 ms for the first to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        token, port = secrets.token_urlsafe(24), listener.getsockname()[1]
        config = uvicorn.Config(
            Guard(application(session, token), token, port),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            access_log=False,
            log_level="warning",
            timeout_graceful_shutdown=1,
        )
        announce(f"http://{HOST}:{port}/{token}/")
        uvicorn.Server(config).run([listener])
