"""The command as a process: pipes, signals and terminals."""

import contextlib
import os
import pty
import select
import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "shutthebox"]
# Millions of rows: it is still running whenever a test looks, on any machine.
LONG_TABLE = ["table", "--preset", "twenty"]
PATIENCE = 60


@contextlib.contextmanager
def started(arguments, *, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **variables):
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    with subprocess.Popen([*COMMAND, *arguments], stdout=stdout, stderr=stderr, env=env) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def terminal():
    screen, device = pty.openpty()
    try:
        yield screen, device
    finally:
        os.close(screen)
        os.close(device)


def read_until(screen, text):
    shown = b""
    while text not in shown:
        assert select.select([screen], [], [], PATIENCE)[0], shown
        shown += os.read(screen, 4096)
    return shown


def test_the_table_streams_and_a_closed_pipe_ends_it_quietly():
    with started(LONG_TABLE) as process:
        assert process.stdout.readline() == b"open,roll,action,value\n"
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


def test_a_pipe_closed_before_short_output_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with started(["solve"], stdout=writer) as process:
        os.close(writer)
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


def test_output_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "out").touch()
    with (tmp_path / "out").open("rb") as read_only, started(["solve"], stdout=read_only) as process:
        assert process.wait(PATIENCE) == 1
        (message,) = process.stderr.read().splitlines()
        assert b"Bad file descriptor" in message


def test_a_closed_stdout_is_an_error():
    done = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *COMMAND, "solve"], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (1, b"shutthebox: there is nowhere to print: stdout is closed\n")


def test_ctrl_c_ends_it_with_one_line_and_a_pipe_gets_no_bar():
    with started(LONG_TABLE) as process:
        assert len(process.stdout.read(4_000_000)) == 4_000_000
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, b"shutthebox: interrupted\n")


def test_a_terminal_gets_a_bar_that_ctrl_c_wipes():
    with terminal() as (screen, device), started(LONG_TABLE, stdout=subprocess.DEVNULL, stderr=device) as process:
        read_until(screen, b"] Writing the table")
        process.send_signal(signal.SIGINT)
        assert b"   \rshutthebox: interrupted" in read_until(screen, b"interrupted")
        assert process.wait(PATIENCE) == 130


def test_only_a_terminal_without_no_color_gets_colour():
    hint = ["hint", "--open", "1,2,3,5,8", "--roll", "8"]
    for no_color, coloured in [("", True), ("1", False)]:
        with terminal() as (screen, device), started(hint, stdout=device, NO_COLOR=no_color):
            assert (b"\x1b[" in read_until(screen, b"best")) == coloured
    with started(hint) as process:
        out = process.stdout.read()
        assert b"best" in out
        assert b"\x1b" not in out
