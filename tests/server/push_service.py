"""A stand-in for a push service, over HTTPS on loopback, that decrypts what it is sent."""

import base64
import ipaddress
import json
import secrets
import ssl
import threading
import time
from collections import namedtuple
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature

CURVE = ec.SECP256R1()
Try = namedtuple("Try", "time life token")


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def write_certificate(path):
    key, now = ec.generate_private_key(CURVE), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=push")
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
        )
        .add_extension(address, critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(certificate.public_bytes(pem) + private)


class Phone:
    """One subscription. `statuses` are its service's next answers; after them it answers 201."""

    def __init__(self, endpoint, server_key):
        self.endpoint, self.server_key = endpoint, server_key
        self.key, self.auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self.notices, self.statuses, self.claims = [], [], {}
        self.retry_after, self.tries = "", []

    def subscription(self):
        point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(point), "auth": encoded(self.auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def receive(self, headers, body):
        token = headers["Authorization"].removeprefix("vapid t=").split(",")[0]
        signed, _, signature = token.rpartition(".")
        halves = [
            int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:])
        ]
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(self.server_key)).verify(
            encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        self.tries.append(Try(time.time(), int(headers["TTL"]), token))
        self.claims = json.loads(decoded(signed.split(".")[1]))
        status = self.statuses.pop(0) if self.statuses else 201
        if status == 201:
            text = http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth)
            self.notices.append(json.loads(text))
        return status


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.phones, self.paths = f"https://127.0.0.1:{self.server_port}", {}, []
        self.is_answering = threading.Event()
        self.is_answering.set()
        self.certificate = folder / "push.pem"
        write_certificate(self.certificate)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.env = {"REQUESTS_CA_BUNDLE": str(self.certificate), "no_proxy": "127.0.0.1"}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_answering.set()
        self.shutdown()
        self.server_close()

    def subscribe(self, device, language="en"):
        path = "/" + secrets.token_hex(8)
        phone = self.phones[path] = Phone(self.url + path, device.http("GET", "push")["key"])
        message = {"subscription": phone.subscription(), "language": language}
        assert device.http("PUT", "push", message) == {"ok": True}
        return phone


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.paths.append(self.path)
        self.server.is_answering.wait()
        phone = self.server.phones[self.path]
        self.send_response(phone.receive(self.headers, body))
        self.send_header("Retry-After", phone.retry_after)
        self.send_header("Location", self.server.url + "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass
