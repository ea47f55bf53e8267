"""Credits are whole hundredths and multipliers are exact fractions, so nothing drifts."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from tui_casino.games.refusal import Refusal, ShortOfFunds
from tui_casino.games.text import LONGEST_NUMBER, quoted, read_number

OPENING_BALANCE = 1_000_00
REFILL_UNDER = 100_00
MIN_STAKE = 1_00
MAX_STAKE = 1_000_000_00
NOTHING = Fraction(0)
"""The multiplier of a bet that is lost."""
FAIR_SHARE = Fraction(99, 100)
"""What a bet returns in the long run, where the house sets the multiplier by the chance."""


def pay(stake: int, multiplier: Fraction) -> int:
    """The payout, stake included. This is the one place where credits are rounded."""
    numerator, denominator = multiplier.as_integer_ratio()
    return stake * numerator // denominator


def refill_due(balance: int, in_play: int) -> int:
    total = balance + in_play
    return OPENING_BALANCE - total if total < REFILL_UNDER else 0


def check_stake(stake: int) -> int:
    if stake < MIN_STAKE:
        raise Refusal(f"the stake must be at least {shown(MIN_STAKE)}")
    if stake > MAX_STAKE:
        raise Refusal(f"the stake must be at most {shown(MAX_STAKE)}")
    return stake


def check_funds(cost: int, balance: int) -> None:
    if cost > balance:
        raise ShortOfFunds(f"{shown(cost)} is more than the balance of {shown(balance)}")


def hundredths(number: Decimal, what: str) -> int:
    numerator, denominator = number.as_integer_ratio()
    if 100 % denominator:
        raise Refusal(f"{what} has at most two decimals, not {quoted(number)}")
    return numerator * 100 // denominator


@lru_cache(4096)
def decimal(amount: int) -> Decimal:
    """Hundredths as a number with two decimals."""
    return Decimal(amount).scaleb(-2)


def read_amount(value: object, what: str) -> int:
    # A file repeats a few amounts many times over.
    short = isinstance(value, str) and len(value) <= LONGEST_NUMBER
    return (_remembered_amount if short else _amount)(value, what)


def _amount(value: object, what: str) -> int:
    number = read_number(value, what)
    # Even 1.000 is refused: half of the world means a thousand by it.
    if len(f"{number:f}".partition(".")[2]) > 2:
        raise Refusal(f"{what} has at most two decimals, not {quoted(value)}")
    return hundredths(number, what)


_remembered_amount = lru_cache(1024)(_amount)


def read_stake(value: object) -> int:
    return check_stake(read_amount(value, "the stake"))


@lru_cache(1024)
def plain(amount: int) -> str:
    """For records: `1042.50`."""
    return str(decimal(amount))


def shown(amount: int) -> str:
    """For people: `1,042.50`."""
    return f"{decimal(amount):,}"


def signed(amount: int) -> str:
    return f"{decimal(amount):+,}" if amount else "0.00"


def times(multiplier: Fraction, places: int = 2) -> str:
    """A multiplier, rounded down so that it never promises too much: `×1.28`."""
    digits = Decimal(pay(10**places, multiplier)).scaleb(-places)
    return f"×{digits:,}"


def briefly(multiplier: Fraction) -> str:
    """Without the zeros at its end: `×1.5`."""
    return times(multiplier).rstrip("0").rstrip(".")


def percent(share: Fraction | float, places: int = 2) -> str:
    """Two decimals, or as many as it takes for a rare event not to read as impossible."""
    value = float(share * 100)
    while 0 < value < 10 ** (1 - places):
        places += 1
    return f"{value:.{places}f}%"


def one_in(chance: Fraction) -> str:
    return f"1 in {float(1 / chance):,.{2 if chance > Fraction(1, 100) else 0}f}"
