"""Records for the verifier's tests, made apart from the product, and a way to check them."""

import io
import json

from tests.support import DATA, sha256, words
from tui_casino.verify.guesses import Pair
from tui_casino.verify.survey import Survey

SEED = "5f3c9a1e7b2d4c6f8a0e1b3d5c7f9a2e4b6d8c0f1a3e5b7d9c2f4a6e8b0d1c3f"
STAKE_SEED = "7de8991cff0443fba86b012bc6555c4a147ddd7d586ed68dc3b1501662697cbc"


def load(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_bytes().splitlines()]


def surveyed(data, *seeds, **options):
    """The survey and its findings, of bytes, text or records."""
    if isinstance(data, list):
        data = "\n".join(map(json.dumps, data))
    survey = Survey([Pair(seed) if isinstance(seed, str) else seed for seed in seeds], **options)
    return survey, list(survey.read(io.BytesIO(data.encode() if isinstance(data, str) else data)))


def statuses(data, *seeds, **options):
    return [finding.verdict.status for finding in surveyed(data, *seeds, **options)[1]]


def found(record, *seeds, **changes):
    (finding,) = surveyed([record | changes], *seeds)[1]
    return finding


def codes(finding):
    return [cause.code for cause in finding.diagnosis.causes]


def dice(nonce, server=SEED, client="my-client-seed"):
    return {
        "scheme": "floats",
        "game": "dice",
        "server_seed": server,
        "commitment": sha256(server),
        "client_seed": client,
        "nonce": nonce,
        "outcome": {"roll": (next(words(server, client, nonce)) * 10_001 >> 32) / 100},
    }
