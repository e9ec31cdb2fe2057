"""The benchmark's tasks in ordinary Python: `python3 tasks.py NAME N`."""

import sys


def squares(n: int) -> int:
    return sum(i * i % 7 for i in range(1, n + 1))


def collatz(n: int) -> int:
    steps = 0
    for x in range(1, n + 1):
        while x > 1:
            x = 3 * x + 1 if x % 2 else x // 2
            steps += 1
    return steps


def big_integers(n: int) -> int:
    product = 1
    for i in range(1, n + 1):
        product *= i
    return product % 1000000007


def sorting(n: int) -> int:
    return sum(sorted([i * 2654435761 % 4294967296 for i in range(1, n + 1)])[::1000])


def strings(n: int) -> int:
    return sum(map(len, " ".join([str(i)[::-1] for i in range(1, n + 1)]).split(" ")))


def appends(n: int) -> int:
    items: list[int] = []
    for i in range(1, n + 1):
        items.append(i)
    return len(items)


def recursion(n: int) -> int:
    return recursion(n - 1) + recursion(n - 2) if n > 1 else n


def cube_moves(n: int) -> str:
    # Each turn as its cycles of stickers: a sticker moves to the next place in its cycle.
    cycles: dict[str, list[tuple[int, ...]]] = {
        "R": [(9, 11, 17, 15), (10, 14, 16, 12), (20, 2, 51, 29), (23, 5, 48, 32), (26, 8, 45, 35)],
        "U": [(0, 2, 8, 6), (1, 5, 7, 3), (18, 36, 45, 9), (19, 37, 46, 10), (20, 38, 47, 11)],
        "F'": [(24, 26, 20, 18), (21, 25, 23, 19), (44, 29, 9, 6), (41, 28, 12, 7), (38, 27, 15, 8)],
    }
    cube = [colour for colour in "wbrygo" for _ in range(9)]
    for move in ("R U F' " * n).split():
        for a, b, c, d in cycles[move]:
            cube[b], cube[c], cube[d], cube[a] = cube[a], cube[b], cube[c], cube[d]
    return "".join(cube)


print(globals()[sys.argv[1]](int(sys.argv[2])))
