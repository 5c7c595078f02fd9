"""FOLDER: ClickHouse's HTTP interface in front of the engine in this Python's chdb, for releases that npm lacks. Prints its URL."""

import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from chdb.session import Session

session = Session(sys.argv[1])


def quoted(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


class Front(BaseHTTPRequestHandler):
    def body(self):
        if self.headers["content-length"]:
            return self.rfile.read(int(self.headers["content-length"]))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size + 2)[:size])
        self.rfile.readline()
        return b"".join(chunks)

    def do_POST(self):
        settings = dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
        statement, body = settings.pop("query", ""), self.body()
        if statement.endswith("FORMAT Avro"):
            # chdb takes only text in a statement.
            rows = Path(sys.argv[1], "rows.avro")
            rows.write_bytes(body)
            statement = statement.replace("FORMAT Avro", f"FROM INFILE {quoted(str(rows))} FORMAT Avro")
        else:
            statement += "\n" + body.decode()
        settings.pop("query_id", None)
        output_format = settings.pop("default_format", "TabSeparated")
        try:
            session.query("USE " + settings.pop("database", "default"))
            session.query("SET " + ", ".join(f"{name} = {quoted(value)}" for name, value in settings.items()))
            status, answer = 200, session.query(statement, output_format).bytes()
        except Exception as error:
            status, answer = 500, str(error).encode()
        self.send_response(status)
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_):
        pass


server = HTTPServer(("127.0.0.1", 0), Front)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
# It ends when its parent closes this pipe. The engine would take standard input for rows.
os.read(3, 1)
os._exit(0)
