"""Runs a command, and turns every way of ending into a message and an exit status."""

import contextlib
import os
import sys
from collections.abc import Sequence

from shutthebox import ShutTheBoxError
from shutthebox.cli.layout import say
from shutthebox.cli.parser import parse_arguments
from shutthebox.cli.reading import InputError
from shutthebox.cli.terminal import escape_what_cannot_be_converted, printable

FAILED = 1
BAD_INPUT = 2
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line `argv` (by default the program's own) and returns the exit status."""
    if sys.stdout is None:
        return _fail(FAILED, "there is nowhere to print: stdout is closed")
    try:
        _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except (InputError, ShutTheBoxError) as error:
        return _fail(BAD_INPUT, str(error))
    except KeyboardInterrupt:
        _drop_output()
        return _fail(INTERRUPTED, "interrupted")
    except BrokenPipeError:
        _drop_output()
        return BROKEN_PIPE
    except OSError as error:
        _drop_output()
        return _fail(FAILED, str(error))
    except MemoryError:
        return _fail(FAILED, "out of memory; try fewer tiles")
    except Exception as error:
        return _fail(FAILED, f"internal error, please report it: {error!r}")
    return 0


def _run(argv: Sequence[str]) -> None:
    try:
        arguments = parse_arguments(argv)
    except SystemExit:  # argparse has printed the help or the version; a mistake is an InputError.
        return
    escape_what_cannot_be_converted()
    arguments.run(arguments)


def _fail(status: int, message: str) -> int:
    with contextlib.suppress(OSError):
        say(f"shutthebox: {printable(message)}", sys.stderr)
    return status


def _drop_output() -> None:
    """Python flushes stdout as it exits, which would block on a full pipe or complain about a broken one."""
    if (stdout := sys.__stdout__) is not None and stdout is sys.stdout:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())
