from textwrap import fill
from typing import Any

from msgspec.structs import asdict, replace

from tui_casino.cli.consultation import consulted
from tui_casino.cli.options import Options
from tui_casino.cli.output import Progress
from tui_casino.cli.verdicts import WIDTH, as_json, exit_status, print_steps, print_verdict
from tui_casino.fair.deck import PREFIX, commit_deck
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import read_commitment
from tui_casino.verify.causes import diagnose_seed
from tui_casino.verify.check import BROKEN_COMMITMENT, Status, Verdict
from tui_casino.verify.nonces import read_nonces, results
from tui_casino.verify.proof import commands, limits, proves
from tui_casino.verify.record import Record, read_server_seed
from tui_casino.verify.steps import commitment_step, described, walk
from tui_casino.verify.survey import Finding, Survey


def verify(
    options: Options, files: tuple[str, ...], server_seeds: tuple[str, ...], **round: Any
) -> int:
    seeds = [read_server_seed(seed) for seed in server_seeds]
    given = {key: value for key, value in round.items() if value not in (None, {})}
    if files:
        if given:
            raise Refusal("with a file, the only option about rounds is --server-seed")
        if files.count("-") > 1:
            raise Refusal("standard input can be read only once, so give - only once")
        from tui_casino.cli.verify_files import verify_files

        return exit_status(verify_files(options, files, seeds))
    if not seeds and {"game", "commitment"} <= given.keys():
        seeds = [""]  # The journal may have it.
    elif len(seeds) != 1 or not seeds[0]:
        raise Refusal("give a file, or one --server-seed with --game or --commitment")
    if "game" in given:
        status = _verify_round(
            options, {"client_seed": "", "nonce": "0", **given, "server_seed": seeds[0]}
        )
    elif given.keys() == {"commitment"}:
        status = _verify_seed(options, seeds[0], read_commitment(given["commitment"]))
    else:
        raise Refusal("give --game, or only --commitment to check the seed against it")
    return exit_status([status])


def _verify_seed(options: Options, seed: str, commitment: str) -> Status:
    step = commitment_step(seed, commitment, PREFIX * (commit_deck(seed) == commitment))
    verdict, diagnosis = Verdict("ok", "", {"commitment": True}), None
    if not step.holds:
        verdict = Verdict("mismatch", BROKEN_COMMITMENT, {"commitment": False})
        diagnosis = diagnose_seed(seed, commitment)
    if options.json:
        print(as_json(verdict, diagnosis))
    else:
        print_steps([step])
        print_verdict(verdict, diagnosis)
    return verdict.status


def _verify_round(options: Options, given: dict[str, Any]) -> Status:
    if nonces := read_nonces(given["nonce"]):
        if "outcome" in given:
            raise Refusal("--expect is the claim for one nonce, not for a range")
        given["nonce"] = nonces.start
    with consulted(options) as journal, Progress("links") as progress:
        finding = Survey(journal.pairs, on_links=progress.advance).examine(given)
        journal.see(finding)
    record, verdict = finding.record, finding.verdict
    if verdict.status == "invalid":
        raise Refusal(verdict.reason)
    if record and verdict.status == "unchecked" and "outcome" not in given:
        verdict = replace(verdict, status="computed", reason="")
    if record and nonces and verdict.status == "computed":
        _print_range(options, record, verdict, nonces)
    elif options.json:
        kept = {"report": finding.report} if finding.report else {}
        print(as_json(verdict, finding.diagnosis, **kept))
    else:
        _print_round(replace(finding, verdict=verdict))
    return verdict.status


def _print_round(finding: Finding) -> None:
    if record := finding.record:
        print_steps(walk(record, finding.verdict))
        print(fill(f"What a check proves: {proves(record.game)}", WIDTH))
        print(fill(f"What it does not: {limits(record.game)}", WIDTH))
        scripts = "\n".join(["Do it without us:", *(each.text for each in commands(record))])
        print(f"\n{finding.report or scripts}\n")  # A report has the same commands in it.
    print_verdict(finding.verdict, finding.diagnosis)


def _print_range(options: Options, record: Record, verdict: Verdict, nonces: range) -> None:
    table, width = results(record, nonces), max(len("Nonce"), len(str(nonces[-1])))
    if not options.json:
        print_steps([commitment_step(record.seeds.server, record.commitment)])
        print(f"{'Nonce':>{width}}   Result")
    for nonce, outcome in table:
        if options.json:
            print(as_json(replace(verdict, outcome=outcome), nonce=nonce))
        else:
            print(f"{nonce:>{width}}   {described(asdict(outcome))}")
