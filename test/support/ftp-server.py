"""An FTP server on loopback for the tests. It takes its settings as JSON and prints its port."""
import json
import logging
import os
import sys

from pyftpdlib import handlers
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.servers import FTPServer

settings = json.loads(sys.argv[1])
logging.basicConfig(level=logging.CRITICAL)
Base = handlers.TLS_FTPHandler if "pem" in settings else handlers.FTPHandler


class Handler(Base):
    authorizer = DummyAuthorizer()
    auth_failed_timeout = 0
    certfile = settings.get("pem")
    tls_control_required = tls_data_required = True
    proto_cmds = {name: rule for name, rule in Base.proto_cmds.items() if name not in settings.get("without", [])}

    def handle(self):
        if settings.get("implicit"):
            self.secure_connection(self.ssl_context)
        else:
            super().handle()

    def handle_ssl_established(self):
        if settings.get("implicit"):
            super().handle()

    def ftp_RNTO(self, path):
        if settings.get("noOverwrite") and os.path.exists(path):
            self._rnfr = None
            return self.respond("550 File exists.")
        return super().ftp_RNTO(path)


Handler.authorizer.add_user("deploy", settings["password"], settings["folder"], perm=settings.get("rights", "elradfmw"))
server = FTPServer(("127.0.0.1", 0), Handler)
print(f"port {server.address[1]}.", flush=True)
server.serve_forever()
