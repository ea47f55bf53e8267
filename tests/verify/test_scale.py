"""What must hold of any record, and of a file of any length."""

import io
import json
import tracemalloc
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from tests.support import sha256, vectors
from tests.verify.samples import dice, load, statuses
from tests.verify.test_schemes import altered
from tui_casino.verify.survey import Survey

OTHER_TEXT = st.text(st.characters(codec="utf-8"), min_size=1).filter(str.strip)


@given(st.sampled_from([*load("floats"), *vectors("receipts")]), OTHER_TEXT, st.integers(1, 10**9))
def test_no_record_passes_with_its_commitment_seed_or_payout_changed(record, text, cents):
    changes = [{"commitment": sha256(text)}, {"server_seed": text}]
    if "payout" in record:
        changes.append({"payout": str(Decimal(record["payout"]) + Decimal(cents) / 100)})
    else:
        outcome = record["outcome"]
        changes += [{"outcome": outcome | {key: altered(outcome[key])}} for key in outcome]
    first, *rest = statuses([record, *(record | change for change in changes)])
    assert first == "ok" and "ok" not in rest


def test_ten_times_the_lines_take_no_more_memory():
    def peak(count):
        file = io.BytesIO("\n".join(json.dumps(dice(nonce)) for nonce in range(count)).encode())
        tracemalloc.start()
        held = sum(finding.verdict.status == "ok" for finding in Survey().read(file))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert held == count
        return most

    peak(10_000)  # The rolls that it meets are kept, and there are only so many.
    assert peak(10_000) < peak(1_000) + 30_000
