import asyncio
import logging
import sys
from pathlib import Path

from tui_casino.cli.door import opened
from tui_casino.cli.options import Options, read_patience
from tui_casino.cli.signals import on_stop
from tui_casino.games.receipt import to_json
from tui_casino.house.floor import Floor
from tui_casino.house.house import House
from tui_casino.kiosk.door import ADMIN_USER, GUEST_USER
from tui_casino.kiosk.policy import Policy, is_loopback
from tui_casino.kiosk.server import Server

PATIENCE = 30 * 60


def serve(
    options: Options,
    host: str,
    port: int,
    authorized_keys: Path | None,
    admin_keys: Path | None,
    code: str | None,
    open: bool,
    kiosk: bool,
    max_connections: int,
    idle: str | None,
) -> None:
    patience = read_patience(idle, kiosk, PATIENCE)
    policy = Policy(
        host, port, authorized_keys, admin_keys, code, open, kiosk, max_connections, patience
    )
    # Not the root logger: AsyncSSH's lines hold whatever a client sends.
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger("tui_casino").addHandler(handler)
    logging.getLogger("tui_casino").setLevel(logging.INFO)
    with opened(options) as house:
        asyncio.run(_serve(house, policy, options.json))


async def _serve(house: House, policy: Policy, as_json: bool) -> None:
    floor, stopping = Floor(house), asyncio.Event()
    server = Server(floor, policy)
    on_stop(stopping.set, interrupt=True)
    try:
        _announce(policy, await server.start(), server.host_key.get_fingerprint(), as_json)
        await stopping.wait()
    finally:
        await server.stop()
        await floor.close()


def _announce(policy: Policy, port: int, fingerprint: str, as_json: bool) -> None:
    play = policy.command(port)
    if as_json:
        said = {"host": policy.host_name, "port": port, "command": play, "fingerprint": fingerprint}
        print(to_json(said), flush=True)
        return
    ways = {play: "to play" if policy.kiosk else "to play; a key keeps its account"}
    if not (policy.authorized_keys or policy.kiosk):
        ways[policy.command(port, GUEST_USER)] = "to play as a guest"
    if policy.admin_keys:
        ways[policy.command(port, ADMIN_USER)] = "for the console, with an admin's key"
    print("The casino is open. Connect with:\n")
    for command, purpose in ways.items():
        print(f"    {command:{max(map(len, ways))}}   {purpose}")
    if is_loopback(policy.host):
        print("\nOnly this machine can connect. For others, give --host 0.0.0.0.")
    print(f"\nThe host key's fingerprint is {fingerprint}")
    print("For more colours in most terminals, give ssh -o SetEnv=COLORTERM=truecolor")
    if policy.code is not None:
        print("Everyone is asked for the class code.")
    print("Ctrl+C stops it.", flush=True)
