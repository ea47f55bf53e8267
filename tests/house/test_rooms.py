import asyncio
import json
from contextlib import closing
from decimal import Decimal
from math import log

import pytest

from tests.company import join, pass_time
from tests.support import StillClock, dump, full_disk, judge, rig_room, sha256
from tui_casino.games.hands import total
from tui_casino.games.refusal import Refusal
from tui_casino.house.audit import Audit
from tui_casino.house.floor import Floor
from tui_casino.house.house import House
from tui_casino.house.recovery import recover
from tui_casino.ledger.ledger import Ledger

CRASH, WHEEL, CARDS = "crash", "live-roulette", "live-blackjack"


@pytest.fixture
def clock():
    return StillClock()


@pytest.fixture
async def floor(house, clock):
    floor = Floor(house, clock)
    yield floor
    await floor.close()
    assert list(Audit(house.ledger).faults()) == []


@pytest.fixture
def wait(floor, clock):
    return lambda seconds: pass_time(floor, clock, seconds)


def crashes_at(house, point):
    return rig_room(house, CRASH, lambda outcome: outcome.multiplier == Decimal(point))


def deals_quietly(house, seats):
    """No ace up and no blackjack, so that every seat has a turn."""
    lap = seats + 1
    return rig_room(
        house,
        CARDS,
        lambda o: (
            all(total(o.cards[n : 2 * lap : lap]) < 21 for n in range(lap))
            and o.cards[seats][0] != "A"
        ),
    )


def seconds_to(multiplier):
    return 10 * log(multiplier) + 1e-6


def status(receipt, **changes):
    return judge(json.loads(receipt.as_json(), parse_float=Decimal) | changes, {}).status


async def test_one_crash_point_for_all_with_each_exit_seen_as_it_happens(house, floor, wait):
    seed = crashes_at(house, "2.50")
    ann, bob, cy, watcher = await join(floor, CRASH, "ann", "bob", "cy", "watcher")
    assert watcher.scene.seal.commitment == sha256(seed) and watcher.scene.deadline is None
    await ann.bet(), await bob.bet(auto="2"), await cy.bet(auto="2.51")
    assert (watcher.scene.began, watcher.scene.deadline) == (None, 8)
    await watcher.ready()
    await wait(seconds_to(1.5))
    await ann.move("cashout")
    assert [p.view.multiplier for p in watcher.scene.punters] == [1.5, 1, 1]
    await wait(seconds_to(2.1 / 1.5))
    assert [p.view.multiplier for p in watcher.scene.punters] == [1.5, 2, 1]
    await wait(seconds_to(2.51 / 2.1))
    assert [await each.balance() for each in (ann, bob, cy)] == [1005_00, 1010_00, 990_00]
    receipts = [(await each.receipts())[0] for each in (ann, bob, cy)]
    assert {(r.server_seed, r.client_seed, r.nonce) for r in receipts} == {(seed, "crash", 0)}
    assert [status(receipt) for receipt in receipts] == ["ok"] * 3
    assert status(receipts[0], moves=["cashout:2.51"], payout="25.10") == "mismatch"
    assert watcher.scene.results[-1].outcome.multiplier == Decimal("2.5")


@pytest.mark.parametrize(("late", "balance"), [(-0.001, 1015_00), (0.001, 990_00)])
async def test_a_cash_out_is_judged_by_the_clock_even_if_no_timer_has_fired(
    house, floor, clock, late, balance
):
    crashes_at(house, "2.50")
    (ann,) = await join(floor, CRASH, "ann")
    await ann.bet()
    clock.time += seconds_to(2.51) + late
    if late > 0:
        with pytest.raises(Refusal, match="too late"):
            await ann.move("cashout")
    else:
        await ann.move("cashout")
        await ann.ready()
    assert await ann.balance() == balance


async def test_a_bet_or_withdrawal_just_too_late_is_refused(house, floor, clock):
    crashes_at(house, "2.50")
    ann, bob = await join(floor, CRASH, "ann", "bob")
    await ann.bet()
    clock.time += 8.001
    withdrawal = ann.move("withdraw")
    with pytest.raises(Refusal, match="bets are closed"):
        await bob.bet()
    with pytest.raises(Refusal, match="that one stands"):
        await withdrawal
    assert (await ann.balance(), await bob.balance()) == (990_00, 1000_00)


@pytest.mark.parametrize(
    ("point", "auto", "payout"),
    [("2.50", "2.50", 25_00), ("1.00", "1.01", 0), ("1.00", None, 0), ("1000", None, 10_000_00)],
)
async def test_the_ends_of_crash_hold_when_the_loop_stalls(house, floor, wait, point, auto, payout):
    crashes_at(house, point)
    (ann,) = await join(floor, CRASH, "ann")
    await ann.bet(auto=auto)
    await wait(0 if point == "1.00" else 600)
    assert [receipt.payout for receipt in await ann.receipts()] == [payout]


async def test_a_leaver_keeps_a_target_or_is_cashed_out_and_learns_nothing_early(
    house, floor, wait
):
    seed = crashes_at(house, "2.50")
    ann, bob, cy = await join(floor, CRASH, "ann", "bob", "cy")
    await ann.bet(), await bob.bet(auto="2.5"), await cy.bet()
    await wait(seconds_to(1.2))
    await ann.place.leave(), await bob.place.leave()
    (late,) = await join(floor, CRASH, "late")
    assert late.scene.began == 0 and late.scene.punters[0].view.moves == ("cashout:1.20",)
    assert await ann.receipts() == [] and await bob.balance() == 990_00
    assert seed not in repr([await ann.visit.overview(), ann.scenes, late.scenes])
    await wait(60)
    assert (await ann.balance(), await bob.balance()) == (1002_00, 1015_00)
    assert bob.scene.results[-1].punters[1].receipt.server_seed == seed


@pytest.mark.parametrize(
    ("table", "riggings"),
    [
        (CRASH, [lambda o: 1.5 < o.multiplier < 2, lambda o: o.multiplier > 50]),
        (WHEEL, [lambda o: o.pocket == 0, lambda o: o.pocket == 1]),
    ],
)
async def test_scenes_are_the_same_whatever_was_drawn(tmp_path, table, riggings):
    seen = []
    for number, wanted in enumerate(riggings):
        with closing(Ledger(tmp_path / str(number))) as ledger:
            floor = Floor(House(ledger), clock := StillClock())
            seed = rig_room(floor.house, table, wanted)
            ann, bob = await join(floor, table, "ann", "bob")
            await ann.bet(**({"auto": "20"} if table == CRASH else {})), await bob.bet()
            await pass_time(floor, clock, 1.9)
            await ann.ready()
            seen.append(repr(ann.scenes).replace(sha256(seed), ""))
            await floor.close()
    assert seen[0] == seen[1]


async def test_a_room_with_no_bets_keeps_its_commitment_has_no_timer_and_stores_no_round(
    house, floor, clock, wait
):
    ann, _ = await join(floor, WHEEL, "ann", "bob")
    seal = ann.scene.seal
    await ann.bet(), await ann.move("withdraw"), await ann.bet(), await ann.place.leave()
    await ann.place.enter()
    assert (clock.timers, ann.scene.seal, await ann.balance()) == ([], seal, 1000_00)
    assert house.ledger.execute("SELECT count(*) FROM rounds").fetchone() == (0,)


async def test_one_pocket_pays_everyones_chips_and_company_gets_time_to_see_it(house, floor, wait):
    rig_room(house, WHEEL, lambda outcome: outcome.pocket == 17)
    ann, bob = await join(floor, WHEEL, "ann", "bob")
    await ann.bet(chips="17"), await bob.bet(chips="red:6,odd:4")
    await wait(2.1)
    assert (await ann.balance(), await bob.balance()) == (1350_00, 998_00)
    await ann.bet(), await bob.bet()
    assert (ann.scene.seal.nonce, ann.scene.began, ann.scene.deadline) == (1, None, 8.1)


async def test_blackjack_seats_play_in_order_and_time_out_or_leave(house, floor, wait):
    deals_quietly(house, 3)
    ann, bob, cy = await join(floor, CARDS, "ann", "bob", "cy")
    await ann.bet(), await bob.bet(), await cy.bet()
    assert [hand.places for hand in cy.view.hands] == [(0, 4), (1, 5), (2, 6)]
    assert (len(cy.view.dealer), cy.view.dealer_places, cy.scene.deadline) == (1, (3, 7), 20)
    with pytest.raises(Refusal, match="not your turn"):
        await bob.move("stand")
    await bob.place.leave()
    await wait(19.9)
    assert ann.view.legal
    await wait(0.2)
    assert cy.view.legal and cy.scene.deadline == pytest.approx(40.1)
    await cy.move("double")
    receipts = [(await each.receipts())[0] for each in (ann, bob, cy)]
    assert [receipt.moves for receipt in receipts] == [("timeout",), ("timeout",), ("double",)]
    assert [status(receipt) for receipt in receipts] == ["ok"] * 3
    for change in {"table_moves": ["2:double"]}, {"moves": ["stand"]}, {"seat": 0}:
        assert status(receipts[2], **change) == "mismatch"
    assert status(receipts[2], stakes=None) == "invalid"


async def test_a_seat_that_times_out_under_an_ace_declines_and_stands(house, floor, wait):
    rig_room(
        house, CARDS, lambda o: o.cards[2][0] == "A" and {c[0] for c in o.cards[3:6]} < {*"2345"}
    )
    ann, bob = await join(floor, CARDS, "ann", "bob")
    await ann.bet(), await bob.bet()
    await wait(20.1)
    await bob.move("insure")
    assert "hit" in bob.view.legal and (await bob.visit.purse()).in_play == 15_00


async def test_there_are_seven_seats_and_one_bet_for_each_player(house, floor):
    *seated, eighth = await join(floor, CARDS, *"abcdefgh")
    for guest in seated:
        await guest.bet()
    with pytest.raises(Refusal, match="all 7 seats"):
        await eighth.bet()
    (again,) = await join(floor, CARDS, "a")
    with pytest.raises(Refusal, match="already"):
        await again.bet()
    await again.place.leave()
    assert len(eighth.scene.punters) == 7  # That player's other screen is still here.


def kill(floor):
    """As the system does it: the locks go, and nothing else happens."""
    for room in floor._rooms.values():
        room._lock.release()
    floor._rooms.clear()


@pytest.mark.parametrize("table", [CRASH, WHEEL, CARDS])
async def test_bets_that_never_closed_are_returned_at_the_next_start(casino, house, floor, table):
    ann, bob, _ = await join(floor, table, "ann", "bob", "watcher")
    await ann.bet(), await bob.bet(20_00)
    assert casino.json("balance", "--player", "bob")[0]["in_play"] == "20.00"
    kill(floor)
    assert casino("audit").returncode == 0
    (receipt,) = casino.json("export", "--player", "bob")
    assert (receipt["moves"], receipt["payout"]) == (["void"], "20.00")
    assert sha256(receipt["server_seed"]) == bob.scene.seal.commitment
    for form in "jsonl", "csv":
        exported = casino("export", "--player", "bob", "--format", form).stdout
        assert casino("verify", "-", input=exported).returncode == 0


async def test_a_crash_that_was_killed_in_flight_is_finished_from_its_seed(house, floor, wait):
    crashes_at(house, "2.50")
    guests = out, riding, low, high = await join(floor, CRASH, *"abcd")
    await out.bet(), await riding.bet(), await low.bet(auto="2.5"), await high.bet(auto="3")
    await wait(seconds_to(1.1))
    await out.move("cashout")
    kill(floor)
    assert list(Audit(house.ledger).faults()) == []
    await floor.writer.run(lambda: recover(house))
    assert [await guest.balance() for guest in guests] == [1001_00, 1000_00, 1015_00, 990_00]


@pytest.mark.parametrize("table", [WHEEL, CARDS])
async def test_a_killed_spin_or_deal_is_finished_as_if_all_had_gone(house, floor, table):
    deals_quietly(house, 2) if table == CARDS else rig_room(house, WHEEL, lambda o: o.pocket == 1)
    ann, bob = await join(floor, table, "ann", "bob")
    await ann.bet(), await bob.bet()
    kill(floor)
    (newcomer,) = await join(floor, table, "newcomer")
    (receipt,) = await bob.receipts()
    assert newcomer.scene.seal.nonce == 1 and len(newcomer.scene.results) == 1
    assert (receipt.moves, status(receipt)) == (("abandon",) * (table == CARDS), "ok")
    assert table == CARDS or receipt.payout == 20_00


async def test_a_second_process_runs_a_room_of_its_own_with_other_numbers(
    casino, house, floor, wait
):
    crashes_at(house, "2.50")
    (ann,) = await join(floor, CRASH, "ann")
    await ann.bet(auto="2")
    with closing(Ledger(casino.home)) as ledger:
        other = Floor(House(ledger), StillClock())
        again, bob = await join(other, CRASH, "ann", "bob")
        with pytest.raises(Refusal, match="already"):
            await again.bet()
        await bob.bet(auto="2"), await again.ready()
        assert casino.json("export", "--player", "ann") == []
        await other.close()
    await wait(60)
    assert [result.seal.nonce for result in (*ann.scene.results, *bob.scene.results)] == [0, 2]
    assert await ann.balance() == 1010_00


async def test_a_leaver_is_cashed_out_even_if_the_clock_has_gone_back(house, floor, wait):
    crashes_at(house, "2.50")
    (ann,) = await join(floor, CRASH, "ann")
    await ann.bet()
    await wait(-30)
    await ann.place.leave()
    assert [receipt.moves for receipt in await ann.receipts()] == [("cashout:1.00",)]


@pytest.mark.parametrize("name", ["ann", "bob"])
async def test_a_screen_that_leaves_as_its_entry_fails_disturbs_nobody(house, floor, wait, name):
    (ann,), (other,) = await join(floor, WHEEL, "ann"), await join(floor, CRASH, name)
    place, house.ledger.commit = other.visit.place(ann.game, lambda *news: None), full_disk
    await asyncio.gather(place.enter(), place.leave(), return_exceptions=True)
    del house.ledger.commit
    await wait(1.1)
    assert (ann.scene.crowd, ann.scene.trouble) == (("ann",), "")


async def test_a_failing_disk_holds_the_round_and_a_leaver_loses_nothing_by_it(house, floor, wait):
    seed = crashes_at(house, "2.50")
    ann, bob = await join(floor, CRASH, "ann", "bob")
    await ann.bet(), await bob.bet(auto="2")
    before, house.ledger.commit = dump(house.ledger), full_disk
    await wait(seconds_to(1.2))
    await ann.place.leave()
    await wait(60)
    assert "disk is full" in bob.scene.trouble and seed not in repr(bob.scenes)
    assert dump(house.ledger) == before
    del house.ledger.commit
    await wait(1.1)
    assert (await ann.balance(), await bob.balance(), bob.scene.trouble) == (1002_00, 1010_00, "")


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("UPDATE rooms SET nonce = 2", "round numbers"),
        ("UPDATE rooms SET server_seed = 'x'", "pending seed"),
        ("UPDATE rooms SET open_round = 1", "room disagrees"),
        ("UPDATE bets SET stake = stake + 1", "bets that rooms hold"),
        ("UPDATE rounds SET client_seed = 'x'", "not the room's"),
    ],
)
async def test_the_audit_covers_rooms(house, floor, wait, script, problem):
    ann, bob = await join(floor, WHEEL, "ann", "bob")
    await ann.bet(), await bob.bet(), await wait(3), await ann.bet()
    house.ledger.execute("BEGIN")
    house.ledger.execute(script)
    faults = list(Audit(house.ledger).faults())
    house.ledger.execute("ROLLBACK")
    assert any(problem in fault.problem for fault in faults), faults


def test_commands_send_a_player_to_the_room_and_give_its_odds(casino):
    assert "play crash" in casino.refuses("bet", "crash")
    assert casino.json("odds", "live roulette")[0]["rtp_exact"] == "36/37"
    assert casino.json("odds", "crash", "--set", "auto=2")[0]["rtp"] == pytest.approx(0.99)
    assert "with a target" in casino.refuses("simulate", "crash")
