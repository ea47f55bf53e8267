from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from tests.support import vectors, words
from tui_casino.fair.seeds import Seeds, commit, new_server_seed
from tui_casino.fair.stream import Stream
from tui_casino.fair.trace import Trace

any_seeds = st.builds(Seeds, st.text(), st.text(), st.integers(0, 2**63 - 1))


def test_the_commitment_is_the_sha256_of_the_text():
    assert commit("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_a_server_seed_fills_one_hmac_block_and_no_more():
    seed = new_server_seed()
    assert len(seed) == 64 and bytes.fromhex(seed).hex() == seed and seed != new_server_seed()


@given(any_seeds)
def test_words_run_on_across_blocks(seeds):
    stream = Stream(seeds)
    assert [stream.word() for _ in range(20)] == list(islice(words(*seeds), 20))


@given(any_seeds, st.integers(1, 24))
def test_tracing_changes_no_draw(seeds, count):
    assert Trace(seeds).place(count) == Stream(seeds).place(count)


def test_a_trace_shows_the_word_that_was_rejected():
    edge = next(r for r in vectors("edges") if "first word rejected" in r["note"])
    trace = Trace(Seeds(edge["server_seed"], edge["client_seed"], edge["nonce"]))
    assert trace.below(10_000) == 5805
    assert [reading.rejected for reading in trace.readings] == [True, False]
    assert trace.readings[0].word == 4294960000


def test_the_arithmetic_that_a_trace_shows_for_a_multiplier_is_true():
    trace = Trace(Seeds("a", "b", 0))
    drawn = trace.multiplier(10**9)
    formula, result = trace.readings[0].working.split(" = ")
    assert eval(formula.replace("×", "*").replace("³²", "**32")) == int(result) == drawn


def test_printing_seeds_does_not_reveal_the_servers():
    assert "secret" not in repr(Seeds("secret", "client", 0))


def test_a_key_of_any_length_signs_as_the_standard_library_does():
    for length in 0, 1, 63, 64, 65, 1024:
        seeds = Seeds("k" * length, "client", 7)
        assert Stream(seeds).word() == next(words(*seeds))
