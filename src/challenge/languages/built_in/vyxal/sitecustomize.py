"""Python runs this as it starts. In a session it loads Vyxal once, which takes a second, and
then goes on starting once for each line of arguments, in a process of its own."""

import gc
import os
import sys


def serve() -> None:
    __import__("vyxal.main")
    __import__("sympy").nsimplify("1.5")
    # Else each process would copy all that is loaded, just to free it.
    gc.freeze()
    while line := sys.stdin.readline():
        if not os.fork():
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            sys.argv += [bytes.fromhex(word[1:]).decode() for word in line.split()[2:-1]]
            return
        status = os.waitstatus_to_exitcode(os.wait()[1])
        for stream in (1, 2):
            os.write(stream, b"\x1e\x1f%d\n" % (status if status >= 0 else 128 - status))
    os._exit(0)


if os.environ.pop("ANTGOLF_SESSION", None):
    serve()
