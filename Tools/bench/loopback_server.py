#!/usr/bin/env python3
"""A quick stand-in for Dawarich on the loopback address, to measure `wend upload` against.

It counts points without parsing them, so that the time measured is wend's. Run alone, it prints its URL and serves
until Ctrl-C.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "loopback-token"
ROUTE = "/api/v1/overland/batches"


class Dawarich(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.points = 0
        self.requests = 0
        self._lock = threading.Lock()

    def accept(self, batch: bytes) -> None:
        with self._lock:
            self.points += batch.count(b'"timestamp"')
            self.requests += 1


class Handler(BaseHTTPRequestHandler):
    server: Dawarich
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        batch = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != ROUTE:
            self.answer(404)
        elif self.headers.get("Authorization") != f"Bearer {TOKEN}":
            self.answer(401)
        else:
            self.server.accept(batch)
            self.answer(201, b'{"result":"ok"}')

    def answer(self, status: int, body: bytes = b"") -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def dawarich() -> Iterator[Dawarich]:
    """Serves in the background. Upload to its `url` with `TOKEN`, then read its `points` and `requests`."""
    with Dawarich() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def main() -> None:
    with dawarich() as server:
        print(f"WEND_TOKEN={TOKEN} wend upload INPUT --server dawarich --url {server.url}", flush=True)
        with suppress(KeyboardInterrupt):
            threading.Event().wait()
        print(f"\nAccepted {server.points:,} points in {server.requests:,} requests.")


if __name__ == "__main__":
    main()
