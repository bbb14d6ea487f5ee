"""Short stand-ins for values."""

import json
import zlib


def digest(*values: object) -> str:
    """Return a stand-in that nobody can forge."""
    import hashlib  # Here, because it loads OpenSSL, and the hook's fast path needs only `checksum`.

    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def checksum(*values: object) -> str:
    """Return a stand-in that is only unlikely to be met by chance, for naming a file."""
    data = json.dumps(values).encode()
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
