"""The record of one of our settled rounds: all that anyone needs to check it."""

from msgspec import Struct, json
from msgspec.structs import asdict

from tui_casino.games.credits import plain

AMOUNTS = ("stake", "wagered", "payout")

_encoder = json.Encoder(decimal_format="number")


def to_json(value: object) -> str:
    return _encoder.encode(value).decode()


class Receipt(Struct, frozen=True, kw_only=True):
    scheme: str
    game: str
    server_seed: str
    commitment: str
    client_seed: str
    nonce: int
    params: Struct
    outcome: Struct
    player: str
    time: str
    rules: int
    moves: tuple[str, ...]
    stake: int
    wagered: int
    payout: int

    def as_record(self) -> dict[str, object]:
        record = asdict(self)
        for name in AMOUNTS:
            record[name] = plain(record[name])
        return record

    def as_json(self) -> str:
        return to_json(self.as_record())
