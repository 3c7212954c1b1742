"""The key with which the site signs its messages (VAPID, RFC 8292), and the keys that browsers send."""

from base64 import b64decode, urlsafe_b64encode
from functools import lru_cache

import http_ece  # type: ignore[import-untyped]
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

_P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
_POINT_BYTES = 65
_AUTH_BYTES = 16


def private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so it is kept wherever that is, and every process has the same one."""
    return _derived(str(settings.SECRET_KEY))


@lru_cache(maxsize=1)
def _derived(secret_key: str) -> ec.EllipticCurvePrivateKey:
    # More bytes than the order has, so that the remainder favours no key. Any change here ends every subscription.
    material = HKDF(hashes.SHA256(), length=48, salt=None, info=b"dominoes web push").derive(secret_key.encode())
    return ec.derive_private_key(int.from_bytes(material) % (_P256_ORDER - 1) + 1, ec.SECP256R1())


def public_key() -> str:
    return base64url(private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def browser_key(text: str) -> str:
    """A subscription's `p256dh` in one spelling, or the empty text if it is no point of the curve."""
    point = _decoded(text)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return ""
    return base64url(point) if len(point) == _POINT_BYTES else ""


def browser_secret(text: str) -> str:
    """A subscription's `auth` in one spelling, or the empty text if it is not one."""
    secret = _decoded(text)
    return base64url(secret) if len(secret) == _AUTH_BYTES else ""


def encrypted(content: bytes, p256dh: str, auth: str) -> bytes:
    """A message that only the browser with these keys can read (RFC 8291). Each is sent under a key of its own."""
    once = ec.generate_private_key(ec.SECP256R1())
    receiver = {"dh": _decoded(p256dh), "auth_secret": _decoded(auth)}
    return bytes(http_ece.encrypt(content, private_key=once, version="aes128gcm", **receiver))


def _decoded(text: str) -> bytes:
    bare = text.rstrip("=")
    try:
        return b64decode(bare + "=" * (-len(bare) % 4), altchars=b"-_", validate=True)
    except ValueError:
        return b""
