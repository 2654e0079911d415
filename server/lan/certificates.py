"""A certificate authority that can vouch for one name alone, and the certificates that it issues.

The root signs an issuer, and its key is then dropped. Both carry the limit, since some browsers
ignore one on a root that a person has installed.
"""

import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_AUTHORITY_LASTS = timedelta(days=50 * 365)
_CERTIFICATE_LASTS = timedelta(days=360)
_RENEW_AFTER = timedelta(days=30)
_CLOCK_ERROR = timedelta(days=30)
"""How far a phone's clock may be behind. With it, a certificate spans under 398 days."""

_Key = ec.EllipticCurvePrivateKey


class Authority(NamedTuple):
    """A name, with the certificates and the key that vouch for it, as PEM."""

    name: str
    root: str
    issuer: str
    issuer_key: str

    def fingerprint(self) -> str:
        """The root's SHA-256, as phones show it."""
        return _certificate(self.root).fingerprint(hashes.SHA256()).hex(" ").upper()


def new_authority(name: str) -> Authority:
    everywhere = [x509.IPAddress(ip_network(each)) for each in ("0.0.0.0/0", "::/0")]
    limit = x509.NameConstraints([x509.DNSName(name)], everywhere)
    root_key, issuer_key, title = _new_key(), _new_key(), f"Knock ({name})"

    def signed(subject: str, key: _Key, below: int) -> str:
        # From long ago, in case this computer's clock is ahead today.
        draft = _draft(subject, key, title, root_key, is_authority=True)
        draft = draft.not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        draft = draft.not_valid_after(datetime.now(UTC) + _AUTHORITY_LASTS)
        draft = draft.add_extension(x509.BasicConstraints(True, below), critical=True)
        return _signed(draft.add_extension(limit, critical=True), root_key)

    issuer = signed(f"Knock issuer ({name})", issuer_key, 0)
    return Authority(name, signed(title, root_key, 1), issuer, _key_text(issuer_key))


def issue(authority: Authority, now: datetime) -> str:
    """A new key, its certificate and the issuer's, as one PEM text."""
    signer = serialization.load_pem_private_key(authority.issuer_key.encode(), None)
    assert isinstance(signer, _Key)
    [title] = _certificate(authority.issuer).subject
    key = _new_key()
    draft = _draft(authority.name, key, str(title.value), signer, is_authority=False)
    draft = draft.not_valid_before(now - _CLOCK_ERROR).not_valid_after(now + _CERTIFICATE_LASTS)
    draft = draft.add_extension(x509.BasicConstraints(False, None), critical=True)
    names = x509.SubjectAlternativeName([x509.DNSName(authority.name)])
    certificate = _signed(draft.add_extension(names, critical=False), signer)
    return _key_text(key) + certificate + authority.issuer


class RenewingTls:
    """Gives a TLS context, with a new certificate once the last is a month old."""

    def __init__(self, authority: Authority) -> None:
        self._authority = authority
        self._issued = datetime.min.replace(tzinfo=UTC)

    def __call__(self, now: datetime | None = None) -> ssl.SSLContext:
        now = now or datetime.now(UTC)
        if abs(now - self._issued) >= _RENEW_AFTER:  # the clock may also have been put back
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            with tempfile.TemporaryDirectory() as folder:  # `ssl` reads only files
                chain = Path(folder, "chain.pem")
                chain.write_text(issue(self._authority, now))
                context.load_cert_chain(chain)
            self._context, self._issued = context, now
        return self._context


def _draft(
    subject: str, key: _Key, issuer: str, signer: _Key, *, is_authority: bool
) -> x509.CertificateBuilder:
    """What all three certificates have in common. None can vouch for email or for programs."""
    usage = x509.KeyUsage(
        digital_signature=True,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=is_authority,
        crl_sign=is_authority,
        encipher_only=False,
        decipher_only=False,
    )
    draft = x509.CertificateBuilder(
        issuer_name=x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, issuer)]),
        subject_name=x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, subject)]),
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
    )
    for extension in (
        x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]),
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()),
    ):
        draft = draft.add_extension(extension, critical=False)
    return draft.add_extension(usage, critical=True)


def _signed(draft: x509.CertificateBuilder, signer: _Key) -> str:
    return draft.sign(signer, hashes.SHA256()).public_bytes(serialization.Encoding.PEM).decode()


def _certificate(text: str) -> x509.Certificate:
    return x509.load_pem_x509_certificate(text.encode())


def _new_key() -> _Key:
    return ec.generate_private_key(ec.SECP256R1())


def _key_text(key: _Key) -> str:
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()
