"""The installed command, and the real OpenSSH client in a pseudo-terminal."""

import json
import os
import re
import shutil
import signal
import stat
import subprocess
import sys

import pytest

from tests.kiosk.serving import LOBBY, command_serving, ssh, ssh_terminal
from tests.support import COMMAND
from tests.terminal import Terminal
from tests.ui.driving import TICKS

pytestmark = pytest.mark.skipif(
    os.name != "posix" or not shutil.which("ssh"), reason="needs OpenSSH and a pseudo-terminal"
)


@pytest.fixture
def key(tmp_path):
    def make(name):
        subprocess.run(
            ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / name], check=True
        )
        return tmp_path / name

    return make


def run(command, **options):
    options = options or {"stdin": subprocess.DEVNULL}
    return subprocess.run(command, capture_output=True, text=True, timeout=30, **options)


def test_keys_mouse_resize_escape_export_and_a_restored_terminal(casino, tmp_path, key):
    import termios

    ada = key("ada")
    with command_serving(casino) as server:
        with ssh_terminal(casino, ssh(server, tmp_path, key=ada)) as terminal:
            terminal.sees(LOBBY)
            terminal.send(b"\r")
            terminal.sees("Roll (space)")
            y = next(y for y, line in enumerate(terminal.text.split("\n"), 1) if "Roll (s" in line)
            terminal.send(f"\x1b[<0;9;{y}M\x1b[<0;9;{y}m".encode())
            terminal.sees(TICKS)
            termios.tcsetwinsize(terminal._master, (24, 70))
            terminal.process.send_signal(signal.SIGWINCH)
            terminal.sees("at least 80×24")
            termios.tcsetwinsize(terminal._master, (24, 80))
            terminal.process.send_signal(signal.SIGWINCH)
            terminal.sees(TICKS)
            terminal.send(b"\x1b")
            terminal.sees("♠ Lobby")
            terminal.send(b"q")
            assert terminal.ends() == 0
            for mode in b"1049", b"1003", b"1006", b"2004":
                assert terminal.output.rfind(b"?%sl" % mode) > terminal.output.rfind(b"?%sh" % mode)
            assert b"\x1b[?25h" in terminal.output[-200:]
        exported = run(ssh(server, tmp_path, "export", key=ada, user="another-name")).stdout
        assert casino("verify", "-", input=exported).stdout == "1 record: 1 ok.\n"
        known = run(["ssh-keygen", "-lf", tmp_path / "known_hosts"]).stdout
    assert server.announced["fingerprint"] in known
    assert stat.S_IMODE((casino.home / "ssh_host_ed25519_key").stat().st_mode) == 0o600
    with command_serving(casino) as again:
        assert again.announced["fingerprint"] == server.announced["fingerprint"]


def test_each_client_gets_its_own_colour_depth_whatever_the_server_has(casino, tmp_path):
    casino.env["NO_COLOR"] = "1"
    terminals = {
        ("xterm-256color", "truecolor"): {b"2"},
        ("xterm-256color", ""): {b"5"},
        ("xterm", ""): set(),
    }
    with command_serving(casino) as server:
        for (term, colorterm), depths in terminals.items():
            command = ssh(server, tmp_path, "-t", "play", "plinko", user="guest")
            with ssh_terminal(casino, command, TERM=term, COLORTERM=colorterm) as terminal:
                terminal.sees("Drop (space)")
                terminal.send(b" ")
                terminal.sees(TICKS)
            assert set(re.findall(rb"[\[;][34]8;([25]);", terminal.output)) == depths
            in_gold = rb"38;2;24\d;19\d;7\d[\d;]*m" + "♠ Plinko".encode()
            assert re.search(in_gold, terminal.output) or colorterm == ""


def test_two_clients_ride_one_crash_round_and_sigterm_settles_it_for_both(casino, tmp_path, key):
    with command_serving(casino) as server:
        ada, bob = (ssh(server, tmp_path, "-t", "play", "crash", key=key(n)) for n in ("a", "b"))
        with ssh_terminal(casino, ada) as first, ssh_terminal(casino, bob) as second:
            for terminal in first, second:
                terminal.sees("Next round is sealed by")
            first.send(b" ")
            first.sees("Your bet is in")
            second.send(b" ")
            for terminal in second, first:  # ssh reads no keys while its output is not read.
                terminal.until(lambda t=terminal: re.search("This round is sealed|Round 0", t.text))
            server.send_signal(signal.SIGTERM)
            for terminal in first, second:
                assert terminal.ends() == 0 and b"The casino has closed" in terminal.output
        assert server.wait(30) == 0
        log = server.stderr.read()
    with command_serving(casino) as server:
        receipts = [
            json.loads(run(ssh(server, tmp_path, "export", key=tmp_path / n)).stdout) for n in "ab"
        ]
    assert len({(r["server_seed"], r["nonce"], r["outcome"]["multiplier"]) for r in receipts}) == 1
    assert not any("abandon" in receipt["moves"] for receipt in receipts)
    assert "came in with SHA256:" in log and receipts[0]["server_seed"] not in log
    assert casino("audit").returncode == 0


def test_nothing_but_the_casino_is_on_offer(casino, tmp_path):
    with command_serving(casino) as server:
        for words, said in {
            "ls /": "only commands are",
            "export -o x": "only commands are",
            "play dice": "needs a terminal",
            "play craps": "must be one of",
            "": "needs a terminal",
            "export": "a guest can copy",
        }.items():
            done = run([*ssh(server, tmp_path, "-T"), *words.split()])
            assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
            assert said in done.stderr
        sftp = run(ssh(server, tmp_path, program="sftp"))
        assert sftp.returncode and "only commands are" in sftp.stderr
        own_port = f"127.0.0.1:{server.announced['port']}"
        for forward in [f"-W{own_port}"], ["-N", "-oExitOnForwardFailure=yes", f"-R0:{own_port}"]:
            done = run(ssh(server, tmp_path, *forward))
            assert (done.returncode, done.stdout) == (
                255,
                "",
            ) and "forwarding failed" in done.stderr


def test_with_authorized_keys_nobody_else_gets_in(casino, tmp_path, key):
    listed, stranger = key("listed"), key("stranger")
    with command_serving(casino, "--authorized-keys", f"{listed}.pub") as server:
        assert run(ssh(server, tmp_path, "export", key=listed)).returncode == 0
        for who in {"key": stranger}, {}, {"user": "guest"}, {"user": "guest", "key": stranger}:
            done = run(ssh(server, tmp_path, "export", **who))
            assert done.returncode == 255 and "Permission denied" in done.stderr


def test_a_class_code_is_asked_of_everyone_and_never_echoed_or_logged(casino, tmp_path, key):
    with command_serving(casino, "--code", "Tulip") as server:
        with ssh_terminal(casino, ssh(server, tmp_path)) as terminal:
            terminal.sees("Class code")
            terminal.send(b"rose\r")
            terminal.sees("That is not it")
            terminal.send(b" tulix\x7fp\r")
            terminal.sees(LOBBY)
            assert b"tuli" not in terminal.output
        refused = run(ssh(server, tmp_path, "export", key=key("ada")), input="a\nb\nc\nTulip\n")
        assert refused.returncode == 2 and "not the class code" in refused.stderr
        server.terminate()
        assert not re.search("tulip|rose", server.stderr.read(), re.IGNORECASE)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--host 0.0.0.0", "say who gets in"),
        ("--open --code a", "choose one"),
        ("--code=", "empty"),
        ("--authorized-keys absent", "No such file"),
        (f"--admin-keys {sys.prefix}/pyvenv.cfg", "no public keys"),
        ("--idle soon", "--idle takes"),
    ],
)
def test_an_unsafe_or_unclear_start_is_refused_before_anything_is_made(casino, options, said):
    assert said in casino.refuses("serve", *options.split(), timeout=30)
    assert not casino.home.exists()


def test_a_local_kiosk_cannot_be_quit_and_forgets_each_visitor(casino):
    with Terminal([COMMAND, "--kiosk"], casino.env) as terminal:
        for quit in b"\x03", b"\x11":
            terminal.sees("Press any key to play")
            terminal.send(b" ")
            terminal.until(lambda: "♠ Lobby" in terminal.text and LOBBY in terminal.text)
            terminal.send(b"8")
            terminal.sees("Press space to start")
            terminal.send(b" ")
            terminal.sees("999.00 virtual")
            for stray in signal.SIGINT, signal.SIGQUIT:
                terminal.process.send_signal(stray)
            terminal.send(quit)
        terminal.sees("Press any key to play")
        terminal.process.terminate()
        assert terminal.ends() == 0
    assert casino.json("audit") == [{"sound": True, "rounds": 2, "faults": []}]
