"""Opens the file, brings it up to date, runs transactions, and explains what goes wrong."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1
APPLICATION_ID = int.from_bytes(b"tuiC")
MIGRATIONS = Path(__file__).with_name("migrations")
LOCK_PATIENCE = 30.0
MEMORY = Path(":memory:")

_READ_ONLY = "is read-only: make it and its folder writable, or use another --data-dir"
_DAMAGED = "is damaged, and was left as it is: restore a copy, or use another --data-dir"
_TROUBLES = {
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full: free some space",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that it and its folder are writable",
    sqlite3.SQLITE_BUSY: "is locked by another program: try again",
}


class LedgerError(Refusal):
    """The file could not be used. Whatever was being done did not happen."""


class Damage(LedgerError):
    pass


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        if path is not MEMORY:
            self._prepare_file()
        with self._explaining():
            # It may be handed to a writer, whose thread then has it alone.
            self._connection = sqlite3.connect(
                path, timeout=0.005, isolation_level=None, check_same_thread=False
            )
            self.execute = self._connection.execute
            try:
                self._set_up()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def back_up(self, target: Path) -> None:
        """While others play. The copy appears whole or not at all, and replaces nothing."""
        from tempfile import TemporaryDirectory

        if target.exists():
            raise Refusal(f"{target} is there already: choose another name")
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as folder:
            (draft := Path(folder, target.name)).touch(mode=0o600)
            try:
                with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
                    self._connection.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                    copy.execute("INSERT INTO unopened_backup VALUES (datetime())")
            except sqlite3.Error as error:
                raise LedgerError(f"no backup was made: {error}") from None
            draft.rename(target)

    def is_unopened_backup(self) -> bool:
        return bool(self.execute("SELECT 1 FROM unopened_backup").fetchall())

    def open_backup(self) -> None:
        self.execute("DELETE FROM unopened_backup")

    def lock(self, name: str) -> "BaseFileLock | None":
        """A lock beside the file, taken, unless a living process has it."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.path.with_name(f"{name}.lock"), 0, 0o600, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return None
        except OSError as error:
            raise self.trouble(f"cannot be locked: {error.strerror}") from None
        return lock

    def commit(self) -> None:
        self._connection.commit()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on the disk when the block ends, or none of it."""
        with self._explaining(), self._connection:
            self._patiently("BEGIN IMMEDIATE")
            yield
            self.commit()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads the file as of one moment, and holds up no writer."""
        with self._explaining(), self._connection:
            self.execute("BEGIN")
            self._patiently("PRAGMA schema_version")
            yield

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """A part of a transaction that is undone alone if it fails."""
        self.execute("SAVEPOINT part")
        try:
            yield
        except Exception:
            if self._connection.in_transaction:
                self.execute("ROLLBACK TO part")
            raise
        finally:
            if self._connection.in_transaction:
                self.execute("RELEASE part")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
            raise
        except UnicodeDecodeError:  # SQLite's own message quotes the damage.
            raise self.damage("its schema is not text") from None
        except sqlite3.Error as error:
            from traceback import clear_frames

            # A cursor left half read would pin a snapshot, on which nothing can be written.
            clear_frames(error.__traceback__)
            if trouble := _TROUBLES.get(_code(error)):
                raise self.trouble(trouble) from None
            raise self.damage(str(error)) from None

    def trouble(self, what: str) -> LedgerError:
        return LedgerError(self._about(what))

    def damage(self, detail: str) -> Damage:
        return Damage(self._about(f"{_DAMAGED} ({printable(detail[:60])})"))

    def _about(self, trouble: str) -> str:
        return f"the ledger {trouble} ({printable(str(self.path))})"

    def _prepare_file(self) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise self.trouble(f"cannot be created: {error.strerror}") from None
        # SQLite would leave read-only side files, which go on refusing after the file is mended.
        if not os.access(self.path, os.W_OK):
            raise self.trouble(_READ_ONLY)

    def _set_up(self) -> None:
        with self.snapshot():
            version = self._version()
        self._patiently("PRAGMA journal_mode = WAL")
        self._patiently("PRAGMA synchronous = FULL")
        self.execute("PRAGMA foreign_keys = ON")
        if version < VERSION:
            with self.transaction():
                # Asked again under the lock: another process may have got here first.
                for number in range(self._version() + 1, VERSION + 1):
                    script = (MIGRATIONS / f"{number}.sql").read_text("utf-8")
                    for statement in script.split(";\n\n"):
                        self.execute(statement)
                self.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.execute(f"PRAGMA user_version = {VERSION}")

    def _version(self) -> int:
        version: int = self.execute("PRAGMA user_version").fetchone()[0]
        ours = self.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not ours and (version or self.execute("SELECT 1 FROM sqlite_schema").fetchone()):
            raise self.trouble("belongs to another program, and was left as it is")
        if version > VERSION:
            raise self.trouble("was written by a newer tui-casino: upgrade to open it")
        return version

    def _patiently(self, statement: str) -> None:
        # SQLite's own wait backs off to 100 ms, and so misses the gaps that a busy writer leaves.
        deadline = time.monotonic() + LOCK_PATIENCE
        while True:
            try:
                self.execute(statement).fetchall()
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
