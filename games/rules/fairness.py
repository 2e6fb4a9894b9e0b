"""The computer's commitment to the round of its special card."""

from hashlib import sha256
from random import Random

NONCE_BYTES = 32


def seal(special_round: int, rng: Random) -> str:
    """Returns the secret `NONCE:ROUND`. Without the nonce, anyone could hash each round to look."""
    return f"{rng.randbytes(NONCE_BYTES).hex()}:{special_round}"


def commitment(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def sealed_round(secret: str) -> int:
    return int(secret.rpartition(":")[2])
