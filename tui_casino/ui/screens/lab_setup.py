"""What the lab is set to run, and the fields that change it: mostly the table's own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tui_casino.games.crash import CrashParams
from tui_casino.games.credits import MIN_STAKE, check_stake, decimal, read_amount, read_stake, shown
from tui_casino.games.fields import read_params
from tui_casino.games.game import AnyGame
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES, SOLO
from tui_casino.games.roulette import RouletteParams
from tui_casino.games.text import read_own_seed
from tui_casino.house.preferences import AutoPlan, Setup
from tui_casino.lab.ruin import MOST_PLAYERS, Crowd, read_players
from tui_casino.lab.simulation import Simulation
from tui_casino.lab.study import Study
from tui_casino.strategy.staking import read_length
from tui_casino.ui.tables.plan import ROUNDS, STAKING, STOPS, stepped
from tui_casino.ui.tables.registry import table_of
from tui_casino.ui.tables.table import Setting

TABLES = [*SOLO.values(), GAMES["crash"]]
STAKES_BROUGHT = 10
"""Few enough for ruin to be seen in a short plan."""
PLAYERS = 10, 50, 100, 200, 500, 1000, 10_000, 100_000, MOST_PLAYERS


class Draft(Struct, frozen=True):
    game: AnyGame
    stake: int
    params: Any
    plan: AutoPlan
    balance: int
    rounds: int = 10_000
    players: int = 200
    seed: str = ""

    @classmethod
    def of(cls, game: AnyGame, setup: Setup | None) -> "Draft":
        """As the player left the table, with whatever else it takes to run at once."""
        stake, params, plan = MIN_STAKE, game.params_type(), setup.auto if setup else AutoPlan()
        with suppress(Refusal):
            if setup:
                stake, params = check_stake(setup.stake), read_params(game, setup.params)
        if params == CrashParams():
            params = CrashParams(decimal(2_00))
        if game.stake_of(params) == 0:
            params = game.params_type()
        if table_of(game.name).marks and not plan.moves:
            plan = replace(plan, moves=game.moves[: plan.steps])
        stake = game.stake_of(params) or stake
        return cls(game, stake, params, plan, STAKES_BROUGHT * stake * game.salvo(params))

    @property
    def whole_stake(self) -> int:
        return self.game.stake_of(self.params) or self.stake

    def study(self, new_seed: Callable[[], str]) -> Study:
        seat = self.game.seat(check_stake(self.whole_stake), self.params)
        tactic = table_of(self.game.name).tactic(self.plan, self.params)
        simulation = Simulation(self.game, seat, tactic, self.seed or new_seed())
        return Study(simulation, self.rounds, Crowd(self.players, self.balance, self.plan.staking))


def _within(name: str, setting: Setting[Any]) -> Setting[Draft]:
    """A setting of one part of the draft."""

    def lifted(change: Callable[[Any, Any], Any]) -> Callable[[Draft, Any], Draft]:
        return lambda draft, by: replace(draft, **{name: change(getattr(draft, name), by)})

    return Setting[Draft](
        setting.label,
        lambda draft: setting.show(getattr(draft, name)),
        setting.read and lifted(setting.read),
        setting.step and lifted(setting.step),
    )


def _number(
    label: str,
    name: str,
    show: Callable[[int], str],
    read: Callable[[str], int],
    usual: Sequence[int],
) -> Setting[Draft]:
    number = Setting[Any](
        label, show, lambda _, text: read(text), lambda value, by: stepped(usual, value, by)
    )
    return _within(name, number)


def _read_stake(draft: Draft, text: str) -> Draft:
    if draft.game.stake_of(draft.params):
        raise Refusal("the chips settle the stake: change their amounts")
    return replace(draft, stake=read_stake(text))


CHIPS = Setting[RouletteParams](
    "Chips",
    lambda params: params.chips,
    lambda _, text: read_params(GAMES["roulette"], {"chips": text}),
)


def bet_settings(draft: Draft) -> list[Setting[Draft]]:
    table = table_of(draft.game.name)
    own = [CHIPS] if isinstance(draft.params, RouletteParams) else table.settings
    return [
        Setting[Draft]("Stake", lambda draft: shown(draft.whole_stake), _read_stake),
        *(_within("params", setting) for setting in own),
        *(_within("plan", setting) for setting in table.plan),
        _number("Rounds", "rounds", str, read_length, ROUNDS),
        _within("seed", Setting[Any]("Seed", str, lambda _, text: read_own_seed(text))),
    ]


PLAN_SETTINGS = [
    _number("Players", "players", str, read_players, PLAYERS),
    _number("Balance", "balance", shown, lambda text: read_amount(text, "the balance"), STOPS[1:]),
    *(_within("plan", setting) for setting in STAKING),
]
