# -*- coding: utf-8 -*-
# Both versions run this, so its types are in comments.
import ast, binascii, itertools, numbers, os, sys


def show(value, most):  # type: (object, int) -> str
    if value is None:
        return "z"
    if isinstance(value, bool):
        return "b%d" % value
    if isinstance(value, numbers.Number):
        return "n" + (repr(float(value)) if isinstance(value, float) else str(value))
    if isinstance(value, type(u"")):
        value = value.encode("utf-8")
    if isinstance(value, bytes):
        return "s" + binascii.hexlify(value).decode()
    if isinstance(value, dict):
        value = value.items()
    elif hasattr(value, "tolist"):
        return show(value.tolist(), most)
    elif not hasattr(value, "__iter__"):
        return show(str(value), most)
    return " ".join(["["] + [show(item, most) for item in itertools.islice(value, most)] + ["]"])


def take(tokens):  # type: (list[str]) -> list[list]
    stack = [[]]  # type: list[list]
    for token in tokens:
        if token in "([":
            stack.append([])
        elif token in ")]":
            stack[-2].append(stack.pop())
        elif token[0] == "s":
            text = binascii.unhexlify(token[1:])
            stack[-1].append(text if str is bytes else text.decode("utf-8"))
        else:
            stack[-1].append((int if token[0] == "i" else float)(token[1:]))
    return stack[0]


def as_called(value, call):  # type: (object, str) -> object
    if isinstance(value, list) and call == "numpy":
        return __import__("numpy").array(value)
    if isinstance(value, list) and call in ("tuple", "set"):
        items = tuple(as_called(item, "tuple") for item in value)
        return set(items) if call == "set" else items
    if isinstance(value, type(u"")) and call == "bytes":
        return value.encode("utf-8")
    return value


def load():  # type: () -> object
    scope, lambdas = {"__name__": "__main__"}, []
    for statement in ast.parse(binascii.unhexlify("«hex»"), "entry").body:
        if isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), "entry", "eval"), scope)
            lambdas += [value] * callable(value)
        else:
            module = ast.parse("")
            module.body = [statement]
            exec(compile(module, "entry", "exec"), scope)
    return scope["«function»"] if "«function»" else lambdas[-1]


def request():  # type: () -> str
    """In a session, returns once for each line, in a process of its own."""
    while True:
        line = sys.stdin.readline() or sys.exit()
        if "ANTGOLF_SESSION" not in os.environ or not os.fork():
            return line
        status = os.wait()[1]
        for stream in (1, 2):
            os.write(stream, b"\x1e\x1f%d\n" % (status >> 8 or status and 128 + status % 128))


tokens = request().split()
most = int(tokens.pop(0))
groups = [[as_called(value, "«call»") for value in group] for group in take(tokens)]
result = load()
for group in groups:
    result = result(*group)
truth = hasattr(result, "shape") and result.size != 1 or bool(result)
shown = show(truth, most), show(result, most), show(sum(groups, []), most)
sys.stdout.write("\x1e\x1e%s %s\x1e\x1e%s\n" % shown)
