"""A server on loopback, in this process or as the installed command, and clients for it."""

import asyncio
import json
import subprocess
from contextlib import asynccontextmanager, contextmanager

import asyncssh
import pyte

from tests.support import StillClock
from tests.terminal import PATIENCE, Terminal
from tui_casino.house.floor import Floor
from tui_casino.kiosk.policy import Policy
from tui_casino.kiosk.server import Server

LOBBY = "1,000.00 virtual credits"


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


async def connect(port, key=None, user="anyone", **options):
    """With nothing of this machine's own SSH set-up."""
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        username=user,
        client_keys=[key] if key else None,
        known_hosts=None,
        agent_path=None,
        config=None,
        **{"password": ""} | options,
    )


class Client(asyncssh.SSHClientSession):
    def __init__(self, size):
        self.output, self.said, self.status, self._drawn = bytearray(), bytearray(), None, 0
        self._screen = pyte.Screen(*(min(length, 300) for length in size))
        self._stream, self._news = pyte.ByteStream(self._screen), asyncio.Event()

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        (self.said if datatype else self.output).extend(data)
        self._news.set()

    def exit_status_received(self, status):
        self.status = status

    @property
    def text(self):
        self._stream.feed(bytes(self.output[self._drawn :]))
        self._drawn = len(self.output)
        return "\n".join([*self._screen.display, self.said.decode()])

    async def until(self, done):
        try:
            async with asyncio.timeout(PATIENCE):
                while not done():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(self.text) from None

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def does(self, keys, text):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())
        await self.sees(text)

    async def ends(self):
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        return self.status, self.said.decode().strip()


class Served:
    def __init__(self, server, port, clock):
        self.server, self.port, self.clock, self._connections = server, port, clock, []

    async def connect(self, key=None, user="anyone"):
        self._connections.append(await connect(self.port, key, user))
        return self._connections[-1]

    async def start(self, command=None, key=None, user="anyone", size=(80, 24), **options):
        connection = await self.connect(key, user)
        options = {"term_type": "xterm-256color", "term_size": size, "encoding": None} | options
        _, client = await connection.create_session(lambda: Client(size), command or (), **options)
        client.connection = connection
        return client

    async def enter(self, table=None, **options):
        client = await self.start(table and f"play {table}", **options)
        await client.sees("sealed by" if table else "virtual credits")
        return client

    async def run(self, command, **options):
        client = await self.start(command, **{"term_type": None} | options)
        return (*await client.ends(), client.output.decode())

    async def drop(self, client):
        """The client vanishes. This returns when the server has cleared up after it."""
        port = client.connection.get_extra_info("sockname")[1]
        sessions = self.server.sessions
        (task,) = (s._task for s in sessions if s.connection.get_extra_info("peername")[1] == port)
        client.connection.abort()
        await asyncio.wait_for(asyncio.wait([task]), PATIENCE)

    async def wait(self, seconds):
        self.clock.time += seconds
        self.clock.fire()
        await self.server.guests._tasks.finish()

    async def read(self, question):
        return await self.server.floor.writer.run(question)

    @property
    def apps(self):
        sessions = sorted(self.server.sessions, key=lambda session: session.since)
        return [session.seat._app for session in sessions]


@asynccontextmanager
async def serving(house, **policy):
    floor, clock = Floor(house), StillClock()
    server = Server(floor, Policy(port=0, **policy), clock)
    served = Served(server, await server.start(), clock)
    try:
        yield served
    finally:
        for connection in served._connections:
            connection.abort()
        await server.stop()
        await floor.close()


@contextmanager
def command_serving(casino, *options):
    """The installed command, with what it announced."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with casino.start("serve", "--port", 0, "--json", *options, **pipes) as process:
        try:
            process.announced = json.loads(process.stdout.readline())
            yield process
        finally:
            process.kill()


def ssh(server, folder, *arguments, key=None, user="anyone", program="ssh"):
    """OpenSSH's command line, with nothing of this machine's own set-up."""
    settings = {
        "Port": server.announced["port"],
        "UserKnownHostsFile": folder / "known_hosts",
        "StrictHostKeyChecking": "accept-new",
        "LogLevel": "ERROR",
        "IdentitiesOnly": "yes",
        "IdentityAgent": "none",
        "IdentityFile": key or "none",
        "SendEnv": "COLORTERM",
    }
    options = [part for name, value in settings.items() for part in ("-o", f"{name}={value}")]
    flags = [each for each in arguments if each.startswith("-")]
    words = [each for each in arguments if each not in flags]
    return [program, "-F", "none", *options, *flags, f"{user}@127.0.0.1", *words]


def ssh_terminal(casino, command, size=(80, 24), **env):
    return Terminal(command, casino.env | env, size)
