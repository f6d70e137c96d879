#!/usr/bin/env python3
"""Tries an installed wend in a minimal root: converting, the journal, the app, the receiver and HTTPS to loopback.

Usage, as root:
    debootstrap --variant=minbase bookworm ROOT
    tar -xzf dist/wend-*.tar.gz -C ROOT/usr/local --strip-components=1
    Tools/dist/try.py ROOT /usr/local/bin/wend

It replaces the certificates that ROOT trusts, so give it a root that is made for this.
"""

import contextlib
import http.server
import json
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "Samples"
CERTIFICATE_FILES = [
    "etc/ssl/certs/ca-certificates.crt",
    "etc/pki/tls/certs/ca-bundle.crt",
    "etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
    "etc/ssl/ca-bundle.pem",
    "etc/ssl/cert.pem",
]


class Installed:
    """wend inside the root, with a working folder there that holds the samples and a certificate for loopback."""

    def __init__(self, root: Path, program: str, folder: Path) -> None:
        self.root, self.folder = root, folder
        inside = f"/{folder.relative_to(root)}"
        # The loader finds the program's own folder through /proc.
        self.command = ["unshare", "--pid", "--kill-child", "--mount-proc", f"--root={root}", f"--wd={inside}"]
        self.command += ["/usr/bin/env", "-i", f"HOME={inside}", "WEND_TOKEN=secret", program]
        shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
        self.certificate, self.key = folder / "cert.pem", folder / "key.pem"
        request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=wend -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(
            [*request.split(), "-out", self.certificate, "-keyout", self.key], check=True, capture_output=True
        )

    def run(self, arguments: str, succeeds: bool = True) -> str:
        done = subprocess.run(self.command + arguments.split(), capture_output=True, text=True, timeout=120)
        assert (done.returncode == 0) == succeeds, f"wend {arguments}: {done.stderr}"
        return done.stdout if succeeds else done.stderr

    @contextlib.contextmanager
    def serving(self, arguments: str) -> Iterator[str]:
        """Gives the address that the server prints."""
        log = self.folder / "log"
        with (
            log.open("w") as output,
            subprocess.Popen(self.command + arguments.split(), stdout=output, stderr=output) as server,
        ):
            try:
                deadline = time.monotonic() + 60
                while not (address := re.search(r"(https?://127\.0\.0\.1:\d+\S*?)[.,]?\s", log.read_text())):
                    assert server.poll() is None and time.monotonic() < deadline, f"wend {arguments}: {log.read_text()}"
                    time.sleep(0.1)
                yield address[1]
            finally:
                server.kill()

    def ask(self, url: str, headers: dict[str, str], body: bytes | None = None) -> bytes:
        tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.certificate))
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), tls)
        with opener.open(urllib.request.Request(url, body, headers), timeout=60) as reply:
            return bytes(reply.read())


def converting(wend: Installed) -> None:
    wend.run("convert takeout.zip -o a.gpx")
    wend.run("convert a.gpx -o b.gpx")
    first, second = ((wend.folder / name).read_text().count("<trkpt ") for name in ("a.gpx", "b.gpx"))
    assert first == second > 0


def journal(wend: Installed) -> None:
    wend.run("import Timeline.json --into history.wend --yes")
    wend.run("journal history.wend -o vault")
    assert list((wend.folder / "vault").rglob("*.md"))


def app(wend: Installed) -> None:
    with wend.serving("open history.wend --no-browser --streets-from http://127.0.0.1:9/unused.pmtiles") as address:
        origin, key = re.split(r"/[?#]+key=", address)
        assert b"<html" in wend.ask(origin, {})
        assert json.loads(wend.ask(origin + "/api/timeline", {"Authorization": f"Bearer {key}"}))["entries"]


def receiver(wend: Installed) -> None:
    set_up = wend.run("receive live.wend --add-device phone --url https://127.0.0.1 --app owntracks --json")
    path = re.findall(r'"https://127\.0\.0\.1(/[^"]+)"', set_up)[0]
    point = {"_type": "location", "lat": -31.95, "lon": 115.86, "tst": 1700000000}
    with wend.serving("receive live.wend --listen 127.0.0.1:0 --cert cert.pem --key key.pem") as address:
        wend.ask(address.rstrip("/") + path, {"Content-Type": "application/json"}, json.dumps(point).encode())
    wend.run("convert live.wend -o live.csv")
    assert "115.86" in (wend.folder / "live.csv").read_text()


def uploads(wend: Installed) -> None:
    """The server is trusted only while its certificate is in one of the files that the distributions use."""
    bodies: list[bytes] = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"[]")

        def do_POST(self) -> None:
            bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.do_GET()

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(wend.certificate, wend.key)
    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        upload = f"upload live.wend --server recorder --url https://127.0.0.1:{server.server_port} --user me --yes"
        files = [wend.root / name for name in CERTIFICATE_FILES]
        for file in files:
            file.unlink(missing_ok=True)
        assert "ca-certificates" in wend.run(f"{upload} --device-id none", succeeds=False) and not bodies
        for number, file in enumerate(files):
            file.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(wend.certificate, file)
            wend.run(f"{upload} --device-id phone{number}")
            file.unlink()
            assert b"115.86" in bodies.pop(), file
        server.shutdown()


def main() -> None:
    if len(sys.argv) != 3 or Path(sys.argv[1]).samefile("/"):
        sys.exit(__doc__)
    root = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory(dir=root / "tmp") as folder:
        wend = Installed(root, sys.argv[2], Path(folder))
        for step in (converting, journal, app, receiver, uploads):
            step(wend)
            print(f"{step.__name__}: ok")


if __name__ == "__main__":
    main()
