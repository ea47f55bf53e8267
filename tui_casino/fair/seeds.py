"""The three inputs of a draw, and the commitment that binds the house to its own."""

import hashlib
import secrets
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple


class Seeds(NamedTuple):
    server: str
    client: str
    nonce: int

    def __repr__(self) -> str:
        # The server seed may still be in play, and a repr ends up in logs and tracebacks.
        return f"Seeds(server=…, client={self.client!r}, nonce={self.nonce})"


def run_of(server: str, client: str, nonces: range) -> Iterator[Seeds]:
    """One pair at each nonce. Made as plain tuples are, they take half the time."""
    return map(tuple.__new__, repeat(Seeds), zip(repeat(server), repeat(client), nonces))


def new_server_seed() -> str:
    # Never longer: HMAC hashes a key of over 64 bytes, which would make the commitment the key.
    return secrets.token_hex(32)


def new_client_seed() -> str:
    return secrets.token_hex(8)


def commit(server_seed: str) -> str:
    return hashlib.sha256(server_seed.encode()).hexdigest()
