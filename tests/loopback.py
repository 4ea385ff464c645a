"""A file server on loopback that can be told to misbehave."""

import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path, dict(self.headers)))
        with server.lock:
            server.open += 1
            server.most_open = max(server.most_open, server.open)
        time.sleep(server.delay)
        with server.lock:
            server.open -= 1
        fault = (server.faults.get(self.path) or [None]).pop(0)
        content = server.files.get(self.path)
        if isinstance(fault, int) or content is None:
            self.send_response(fault or 404)
            self.send_header("Retry-After", "7")
            self.end_headers()
            return
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", "")) if fault != "no ranges" else None
        start = int(asked[1]) if asked else 0
        self.send_response(416 if asked and start >= len(content) else 206 if asked else 200)
        if asked:
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        body = content[start:]
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write({"drop": body[: len(body) // 2], "garble": body[::-1]}.get(fault, body))

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.faults, self.requests = {}, {}, []
        self.lock, self.open, self.most_open, self.delay = threading.Lock(), 0, 0, 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
