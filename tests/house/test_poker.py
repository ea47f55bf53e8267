import asyncio
import threading
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from tests.poker import call, deal, dictate, play_on, random_move, stack_the_deck
from tests.support import bet, dump, known_house, pending_seed, sha256
from tui_casino.games.game import Seat
from tui_casino.games.poker.holdem import HoldemParams
from tui_casino.games.poker.ranking import Kind, kind
from tui_casino.games.refusal import Refusal
from tui_casino.house import dealer
from tui_casino.house.audit import Audit
from tui_casino.house.floor import Floor
from tui_casino.house.house import House
from tui_casino.house.poker import Deal
from tui_casino.house.recovery import recover
from tui_casino.house.roster import Roster
from tui_casino.house.slips import Purse
from tui_casino.house.visit import Visit
from tui_casino.ledger.ledger import Ledger
from tui_casino.strategy.poker import opponents
from tui_casino.verify.check import check
from tui_casino.verify.record import Record


def faults(house):
    return [fault.problem for fault in Audit(house.ledger).faults()]


def aces_for(seat):
    """Heads-up, they beat the other seat's high card."""
    return lambda dealt: (
        [card[0] for card in dealt.hands[seat]] == ["A", "A"]
        and kind(dealt.hands[1 - seat] + dealt.board) == Kind.HIGH_CARD
    )


def all_in(house, player, winner, buy_in=200_00):
    """The first hand heads-up, in which the player has seat 1."""
    stack_the_deck(house, player, aces_for(winner), 2)
    return dictate(house, player, deal(house, player, buy_in, players=2), "allin call")


def leave(house, player):
    with house.ledger.transaction():
        house.poker.leave(player)


def test_the_stack_comes_from_the_balance_is_in_play_and_goes_back_between_hands(house, player):
    turn = deal(house, player, 50_00, players=2)
    leave(house, player)
    assert house.purse(player) == Purse(950_00, 50_00) and faults(house) == []
    dictate(house, player, turn, "raise:6 fold")
    assert house.purse(player) == Purse(950_00, 52_00) and faults(house) == []
    leave(house, player)
    leave(house, player)
    assert house.purse(player) == Purse(1_002_00, 0) and faults(house) == []
    assert house.ledger.accounts.holdings() == (-2_00, 1_000_00)


@pytest.mark.parametrize("buy_in", [39_99, 400_01, 0])
def test_a_buy_in_is_from_20_to_200_big_blinds(house, player, buy_in):
    before = dump(house.ledger)
    with pytest.raises(Refusal, match=r"from 40\.00 to 400\.00"):
        deal(house, player, buy_in)
    assert dump(house.ledger) == before


def test_a_stack_counts_against_a_refill_and_a_buy_in_needs_the_funds(house, player):
    turn = deal(house, player, 400_00)
    bet(house, player, "mines", 600_00)
    assert house.purse(player) == Purse(0, 1_000_00)
    play_on(house, player, turn, lambda view: "fold")
    with pytest.raises(Refusal, match="refill"):
        house.refill(player)
    leave(house, player)
    bet(house, player, "hilo", 300_00)
    with pytest.raises(Refusal, match="more than the balance"):
        deal(house, player)


def test_a_busted_opponent_buys_in_again(house, player):
    assert all_in(house, player, winner=1).receipt.payout == 400_00
    assert [each.stake for each in deal(house, player).view.players] == [400_00, 200_00]
    assert faults(house) == []


def test_a_player_short_of_a_big_blind_stands_up_with_the_rest(house, player):
    all_in(house, player, winner=0, buy_in=201_50)
    assert house.poker.standing(player).chair is None
    assert house.purse(player) == Purse(800_00, 0) and faults(house) == []


def test_the_button_moves_and_standing_up_dodges_no_blind(house, player):
    seats = []
    for _ in range(4):
        seats.append(play_on(house, player, deal(house, player, players=3), call).view.seat)
        leave(house, player)
    assert seats == [2, 1, 0, 2]


@pytest.mark.parametrize("players", range(2, 7))
def test_any_play_keeps_the_books_and_gives_receipts_that_hold(house, player, players):
    chance, won = Random(players), 0
    for _ in range(12):
        sealed = house.poker.standing(player).next.commitment
        turn = deal(house, player, 40_00, players=players)
        receipt = play_on(house, player, turn, lambda view: random_move(view, chance)).receipt
        assert turn.seal.commitment == sealed == sha256(f"selfpoker:{receipt.server_seed}")
        assert check(Record.of(receipt)).status == "ok"
        won, purse = won + receipt.payout - receipt.wagered, house.purse(player)
        assert purse.balance + purse.in_play == 1_000_00 + won
    assert faults(house) == []
    assert Roster(house).accounts("local")[0].profit == won


def test_two_terminals_cannot_spend_one_stack_twice(house, player, casino):
    with closing(Ledger(casino.home)) as ledger:
        other = House(ledger)
        sealed = other.poker.standing(player).next.commitment
        turn = deal(house, player, players=2)
        with pytest.raises(Refusal, match="still open"):
            other.poker.deal(player, Deal(sealed, Seat(200_00, HoldemParams(2)), True))
        raised = dictate(house, player, turn, "raise:6")
        with pytest.raises(Refusal, match="moved on"):
            other.poker.move(player, turn, "allin")
        dictate(house, player, raised, "fold")
        with pytest.raises(Refusal, match="moved on"):
            dictate(other, player, raised, "call")
        seen = other.poker.standing(player)
        leave(house, player)
        leave(other, player)
        with pytest.raises(Refusal, match="another terminal"):
            other.poker.deal(
                player, Deal(seen.next.commitment, Seat(202_00, HoldemParams(2)), False)
            )
    assert house.purse(player) == Purse(1_002_00, 0) and faults(house) == []


@pytest.mark.parametrize("name", ["abandon", "void", "raise:2", "check"])
def test_a_move_that_is_not_the_players_to_make_changes_nothing(house, player, name):
    turn, before = deal(house, player, players=2), dump(house.ledger)
    with pytest.raises(Refusal):
        house.poker.move(player, turn, name)
    assert dump(house.ledger) == before


def test_nothing_handed_out_in_mid_hand_holds_the_seed_or_another_seats_card(house, player):
    seed = pending_seed(house, player, "holdem")
    turn = play_on(house, player, deal(house, player), lambda view: None)
    played = house.poker.at(player, turn)
    said = repr([turn, house.poker.standing(player), house.summaries(player), played])
    hidden = set(played.outcome.cards) - set(turn.view.cards)
    assert seed not in said and not any(f"'{card}'" in said for card in hidden)
    assert [*house.archive.receipts(player)] == []


def test_an_opponent_gets_its_own_view_its_level_and_the_systems_randomness(ledger, monkeypatch):
    house, asked = House(ledger), []
    monkeypatch.setattr(opponents, "decide", lambda *given: asked.append(given) or "call")
    with ledger.transaction():
        player = house.admit("player")
    turn = play_on(house, player, deal(house, player), lambda view: None)
    hands = house.poker.at(player, turn).outcome.hands
    assert [(level, view.seat, view.cards) for level, view, _ in asked] == [
        ("easy", 2, hands[2]),
        ("medium", 3, hands[3]),
        ("hard", 4, hands[4]),
    ]
    assert {type(chance).__name__ for *_, chance in asked} == {"SystemRandom"}


async def test_nobody_thinks_on_the_event_loop_or_the_writer(house, player, monkeypatch):
    threads = set()

    def noting(answer):
        return lambda *given: threads.add(threading.current_thread().name) or answer

    monkeypatch.setattr(opponents, "decide", noting("call"))
    monkeypatch.setattr(dealer, "advise", noting(None))
    turn, floor = deal(house, player), Floor(house)
    turns, standing = await Visit(floor, player).dealer().replies(turn)
    await asyncio.gather(dealer.advice_on(turns[-1].view), floor.close())
    assert len(turns) == 3 and standing.open == turns[-1] and threads == {"poker_0"}


async def test_quitting_between_hands_returns_the_stack(house, player):
    dictate(house, player, deal(house, player, players=2), "fold")
    visit = Visit(floor := Floor(house), player)
    visit.table = "holdem"
    await visit.end()
    await floor.close()
    assert house.purse(player) == Purse(999_00, 0)


@pytest.mark.parametrize("moves", ["", "call call call", "raise:9 fold fold fold"])
def test_a_dismissed_guest_checks_and_folds_and_the_stack_goes_back(house, player, moves):
    dictate(house, player, deal(house, player), moves)
    with house.ledger.transaction():
        Roster(house).dismiss(player)
    (receipt,) = house.archive.receipts(player)
    assert receipt.moves == (("fold",) if "fold" in moves else ("abandon",))
    assert house.purse(player) == Purse(1_000_00, 0) and faults(house) == []


def test_a_backup_voids_the_open_hand_and_retires_the_seed(house, player, tmp_path):
    dictate(house, player, deal(house, player, players=2), "raise:50 call")
    house.ledger.back_up(tmp_path / "copy" / "ledger.sqlite3")
    with closing(Ledger(tmp_path / "copy")) as ledger:
        copy = known_house(ledger)
        with ledger.transaction():
            recover(copy)
        (receipt,) = copy.archive.receipts(player)
        assert (receipt.moves[-1], receipt.wagered, receipt.payout) == ("void", 50_00, 50_00)
        assert pending_seed(copy, player, "holdem") != pending_seed(house, player, "holdem")
        assert copy.purse(player) == Purse(1_000_00, 0)
        assert check(Record.of(replace(receipt, player="x"))).status == "ok"


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ("UPDATE chairs SET stack = stack + 1", "a stack"),
        ("UPDATE chairs SET opponents = '[1]'", "stacks disagree"),
        ("UPDATE chairs SET opponents = 'x'", "makes no sense"),
        ("DELETE FROM chairs", "stacks disagree"),
        ("UPDATE seats SET stake = stake + 1 WHERE round = 2 AND player = 1", "neither a buy-in"),
        ("UPDATE seats SET payout = 1 WHERE round = 1 AND player = 1", "the rules pay"),
        ("UPDATE seats SET player = 1 WHERE round = 1", "not in the seat"),
        ("UPDATE seats SET wagered = 1 WHERE round = 2 AND player != 1", "does not replay so"),
        ("UPDATE moves SET move = 'call' WHERE step = 1", "do not finish"),
        ("UPDATE rounds SET server_seed = '7' WHERE id = 2", "does not hash"),
        ("UPDATE rounds SET server_seed = 'x' WHERE id = 1", "make no sense"),
        ("UPDATE spots SET server_seed = '7' WHERE game = 'holdem'", "pending seed"),
        ("DELETE FROM seats WHERE round = 2 AND player = 1", "does not replay so"),
    ],
)
def test_the_audit_finds_an_edit(house, player, edit, said):
    dictate(house, player, deal(house, player, players=2), "raise:6 fold")
    deal(house, player)
    assert faults(house) == []
    house.ledger.execute(edit)
    assert any(said in problem for problem in faults(house))
