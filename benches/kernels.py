"""Prints start-up ms, round-trip ms and MB, each for Miyama and then ipykernel."""

import statistics
import sys
import time
from typing import Any

import psutil
from jupyter_client.client import KernelClient
from jupyter_client.manager import KernelManager

STARTS = 7
ROUND_TRIPS = 200


def round_trip(client: KernelClient) -> dict[str, Any]:
    """Waits for all of a cell's output and its reply.

    `execute_interactive` would add an event loop's turn, which takes longer than Miyama does.
    """
    client.execute("1 + 1")
    while client.iopub_channel.get_msg(60)["content"].get("execution_state") != "idle":
        pass
    reply: dict[str, Any] = client.shell_channel.get_msg(60)
    return reply


def measure(name: str) -> tuple[float, float, float]:
    """Starts a kernel, and times it up to its first reply and then cell by cell."""
    manager = KernelManager(kernel_name=name)
    began = time.perf_counter()
    manager.start_kernel()
    client = manager.client()
    # ZeroMQ would otherwise wait 100 ms before it tries a refused connection again.
    client.context.reconnect_ivl = 1
    client.start_channels(hb=False)
    client.kernel_info(reply=True, timeout=60)
    start = time.perf_counter() - began
    client.wait_for_ready(timeout=60)

    trips = []
    for _ in range(ROUND_TRIPS):
        began = time.perf_counter()
        reply = round_trip(client)
        trips.append(time.perf_counter() - began)
        if reply["content"]["status"] != "ok":
            sys.exit(f"{name} failed: {reply}")
    pid = getattr(manager.provisioner, "pid", None)
    memory = psutil.Process(pid).memory_info().rss
    client.stop_channels()
    manager.shutdown_kernel()
    return 1000 * start, 1000 * statistics.median(trips), memory / 2**20


def main() -> None:
    rounds = [(measure("miyama"), measure("python3")) for _ in range(STARTS)]
    for figure in range(3):
        for kernel in range(2):
            print(statistics.median(pair[kernel][figure] for pair in rounds))


if __name__ == "__main__":
    main()
