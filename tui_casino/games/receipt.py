"""The record of one of our settled rounds: all that anyone needs to check it."""

from msgspec import Struct, json
from msgspec.structs import asdict

from tui_casino.games.credits import plain
from tui_casino.games.draw import DECK
from tui_casino.games.round import Move

AMOUNTS = ("stake", "wagered", "payout")
COMPANY_KEYS = ("seat", "stakes", "table_moves")

_encoder = json.Encoder(decimal_format="number")


def to_json(value: object) -> str:
    return _encoder.encode(value).decode()


class Company(Struct, frozen=True):
    """The whole table, where one seat's payout turns on the others' moves."""

    seat: int
    stakes: tuple[int, ...]
    moves: tuple[Move, ...]


class Receipt(Struct, frozen=True, kw_only=True):
    scheme: str
    game: str
    server_seed: str | None
    """None until its seed pair is rotated."""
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
    company: Company | None = None

    @property
    def sealed(self) -> bool:
        return self.server_seed is None

    def as_record(self) -> dict[str, object]:
        record = asdict(self)
        if self.server_seed is None:
            del record["server_seed"]
        for name in AMOUNTS:
            record[name] = plain(record[name])
        if self.scheme == DECK:
            del record["client_seed"], record["nonce"]
        if company := record.pop("company"):
            record["seat"], record["stakes"] = company.seat, tuple(map(plain, company.stakes))
            record["table_moves"] = tuple(f"{seat}:{name}" for seat, name in company.moves)
        return record

    def as_json(self) -> str:
        return to_json(self.as_record())


RECORD_KEYS = (*Receipt.__struct_fields__[:-1], *COMPANY_KEYS)
