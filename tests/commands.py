"""Runs the product's commands as a user would."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil


def start(folder, *command, **env):
    return subprocess.Popen(
        [str(word) for word in command],
        cwd=folder,
        env=os.environ | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def finish(process, status=0):
    output = process.communicate(timeout=900)[0]
    assert process.returncode == status, output
    assert "Traceback" not in output, output
    return output


def call(folder, *command, status=0, **env):
    return finish(start(folder, *command, **env), status)


@contextmanager
def service(folder, *command, **env):
    with (folder / f"{command[1]}.log").open("a") as log:
        process = psutil.Popen(command, cwd=folder, env=os.environ | env, stdout=log, stderr=log)
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in (process, *process.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        process.wait()


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def are_gone(processes):
    def is_gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))
