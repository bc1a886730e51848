"""A plain web server, with none of the headers that JupyterLite would like: as on GitHub Pages."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.asked.append(self.path)
        super().do_GET()

    def copyfile(self, source, outputfile):
        data = source.read()
        self.server.bytes_sent += len(data)
        outputfile.write(data)


class Host(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=root))
        self.root, self.asked, self.bytes_sent = Path(root), [], 0

    def url(self, path):
        return f"http://127.0.0.1:{self.server_port}/{path}"


@contextmanager
def host(root):
    with Host(root) as server:
        thread = Thread(target=server.serve_forever, args=[0.01])  # how soon it can be shut down
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
