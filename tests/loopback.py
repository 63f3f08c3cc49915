"""Importing this makes the process refuse to look up or connect to anything but loopback."""

import sys

LOOPBACK = (None, "127.0.0.1", "localhost", "::1")


def _refuse(event, args):
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in LOOPBACK:
        raise RuntimeError(f"tests may not reach {host}")


sys.addaudithook(_refuse)
