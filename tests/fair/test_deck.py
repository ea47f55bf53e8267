import json
from random import Random

import numpy
import pytest

from tests.support import DATA
from tui_casino.fair.deck import DeckStream, DeckTrace, commit_deck, new_deck_seed
from tui_casino.fair.seeds import Seeds
from tui_casino.games.poker.deck import draw, read_deck_seed
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal

VECTORS = [json.loads(line) for line in (DATA / "deck.jsonl").read_text().splitlines()]


def shuffled(stream):
    stream.shuffle(places := list(range(52)))
    return places


@pytest.mark.parametrize("record", VECTORS, ids=lambda record: record["server_seed"])
def test_the_vectors_hold(record):
    seed = read_deck_seed(record["server_seed"])
    outcome = draw(DeckStream(Seeds(seed, "", 0)), record["params"]["players"])
    assert commit_deck(seed) == record["commitment"]
    assert json.loads(to_json(outcome)) == record["outcome"]


def test_our_shuffle_is_numpys():
    for seed in [*range(100), *(Random(n).getrandbits(63) for n in range(900))]:
        theirs = numpy.random.default_rng(seed).permutation(52).tolist()
        assert shuffled(DeckStream(Seeds(str(seed), "", 0))) == theirs


def test_a_trace_shows_every_word_mask_rejection_and_swap():
    trace = DeckTrace(Seeds("7", "", 0))
    assert shuffled(trace) == numpy.random.default_rng(7).permutation(52).tolist()
    assert trace.outputs == numpy.random.PCG64(7).random_raw(len(trace.outputs)).tolist()
    words = [half for raw in trace.outputs for half in (raw & 0xFFFFFFFF, raw >> 32)]
    place = 51
    for reading, word in zip(trace.readings, words, strict=False):
        mask = 2 ** place.bit_length() - 1
        value = word & mask
        ending = f" is over {place}" if value > place else f", swap places {place} and {value}"
        assert (reading.word, reading.working) == (word, f"& {mask} = {value}{ending}")
        assert reading.rejected == (value > place)
        place -= not reading.rejected
    assert place == 0 and len(trace.readings) > 51 and trace.could_reject


def test_a_new_seed_is_63_bits_in_decimal():
    seeds = [new_deck_seed() for _ in range(100)]
    assert all(seed == str(int(seed)) for seed in seeds) and len(set(seeds)) == 100
    assert max(map(int, seeds)).bit_length() == 63


@pytest.mark.parametrize("seed", ["", "-1", "1.5", "1_0", "ab12", "١٢", "9" * 1025, None, 1.0])
def test_a_seed_that_is_not_a_whole_number_is_refused(seed):
    with pytest.raises(Refusal):
        read_deck_seed(seed)
