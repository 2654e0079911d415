"""A notice, encrypted for one browser (RFC 8291).

The library for this, http-ece, has no wheel to install from. The tests decrypt with it.
"""

import secrets

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

_RECORD_SIZE = 4096
_LAST_RECORD = b"\x02"


def encrypted(payload: bytes, their_point: bytes, auth: bytes) -> bytes:
    """A request's body, as one record. Raises ValueError if the point is not on the curve."""
    curve, salt = ec.SECP256R1(), secrets.token_bytes(16)
    ours = ec.generate_private_key(curve)
    our_point = ours.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    agreed = ours.exchange(
        ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(curve, their_point)
    )
    secret = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + their_point + our_point).derive(agreed)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    header = salt + _RECORD_SIZE.to_bytes(4) + bytes([len(our_point)]) + our_point
    return header + AESGCM(key).encrypt(nonce, payload + _LAST_RECORD, None)
