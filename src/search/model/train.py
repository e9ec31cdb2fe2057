"""Fits the search's model to lessons, and writes weights.bin beside this file. It needs PyTorch and NumPy.

    cargo test --release --lib write_lessons -- --ignored
    python3 src/search/model/train.py target/lessons.bin

Each takes about ten minutes on two cores. The present weights make up some of the lessons, so the new
ones differ from them. After a change to the facts, do both twice.
"""

import struct
import sys
from math import log
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

# As in training.rs: a lesson is the words of its facts, three tokens, the next, its source and its task.
WORDS, TOKENS, NO_MOVE, ASTRAY = 31, 512, ord(" "), 0xFFFF
PROGRAM, STRETCH, INVENTED = range(3)
# The first tasks are held out, to measure the model.
HELD_OUT = 382
WIDE, NARROW, MEANING = 256, 160, 32
STEPS = 16_000
# How many lessons of each source are in a batch.
BATCH = {PROGRAM: 320, STRETCH: 256, INVENTED: 1472}

torch.manual_seed(0)
torch.set_flush_denormal(True)
random = np.random.default_rng(0)
lessons = np.fromfile(sys.argv[1], np.uint64).reshape(-1, WORDS + 2)
fields = lessons[:, WORDS:].copy().view(np.uint16).astype(np.int32)
history, wanted, source, task = fields[:, :3], fields[:, 3], fields[:, 4], fields[:, 5]


def unpacked(words: np.ndarray) -> Tensor:
    return torch.from_numpy(np.unpackbits(words.view(np.uint8), axis=-1, bitorder="little"))


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.facts = nn.Linear(64 * WORDS, WIDE)
        # A token has one short vector for all three of its places, so that rare ones are learned too.
        self.meaning = nn.Embedding(TOKENS, MEANING)
        self.history = nn.Linear(3 * MEANING, WIDE, bias=False)
        # This takes up the habits of invented programs, and is then left out.
        self.invented = nn.Parameter(torch.zeros(WIDE))
        self.middle, self.last = nn.Linear(WIDE, NARROW), nn.Linear(NARROW, TOKENS)
        nn.init.normal_(self.meaning.weight, std=0.3)

    def forward(self, picked: np.ndarray) -> Tensor:
        words, kept = lessons[picked, :WORDS], 1.0
        if self.training:
            # One fact in eight is hidden, so that no task can be learned by heart.
            masks = random.integers(1 << 64, size=(3, *words.shape), dtype=np.uint64)
            words, kept = words & np.bitwise_or.reduce(masks), 7 / 8
        with torch.autocast("cpu", torch.bfloat16):
            first = functional.linear(unpacked(words).bfloat16(), self.facts.weight / kept, self.facts.bias)
            first = first + self.history(self.meaning(torch.from_numpy(history[picked])).flatten(1))
            first = first + torch.from_numpy(source[picked] == INVENTED)[:, None] * self.invented
            return self.last(self.middle(first.relu()).relu()).float()

    def losses(self, picked: np.ndarray) -> tuple[Tensor, Tensor]:
        """The errors in the next move, and in whether a state is on the way."""
        scores, moves = self(picked), torch.from_numpy(wanted[picked]).long()
        is_on_the_way, has_moved = moves != ASTRAY, torch.from_numpy(history[picked, 0] != NO_MOVE)
        choice = scores[is_on_the_way].index_fill(1, torch.tensor([NO_MOVE]), 0.0)
        # Smoothing keeps the oddest move within a search's reach.
        return (
            functional.cross_entropy(choice, moves[is_on_the_way], label_smoothing=0.01 * self.training),
            functional.binary_cross_entropy_with_logits(scores[has_moved, NO_MOVE], is_on_the_way[has_moved].float()),
        )


def fitted() -> Model:
    model = Model()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.15, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.005, total_steps=STEPS, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    pools = {it: np.flatnonzero((source == it) & (task >= HELD_OUT)) for it in BATCH}
    for _ in range(STEPS):
        optimiser.zero_grad()
        move, way = model.losses(np.concatenate([random.choice(pools[it], count) for it, count in BATCH.items()]))
        (move + way).backward()
        optimiser.step()
        schedule.step()
    return model.eval()


def layer(bias: Tensor, weights: Tensor) -> bytes:
    """In the format that network.rs reads."""
    table = torch.cat([bias[None], weights])
    step = float(table.abs().max()) / 127
    return struct.pack("<HHf", *weights.shape, step) + (table / step).round().to(torch.int8).numpy().tobytes()


def endings() -> Tensor:
    """The cost of each token as one of a program's last two."""
    ends_path = np.append((wanted[1:] == ASTRAY) | (history[1:, 0] == NO_MOVE), True)
    is_last = ends_path & (wanted != ASTRAY) & (source == PROGRAM) & (task >= HELD_OUT)
    counts = np.bincount(np.concatenate([history[is_last, 0], wanted[is_last]]), minlength=TOKENS) + 1.0
    return torch.from_numpy(np.log2(counts.sum() / counts).clip(max=13)).float()


def weights_of(model: Model) -> bytes:
    places = [model.meaning.weight @ it.T for it in model.history.weight.chunk(3, 1)]
    # An input that no lesson has must add nothing.
    tokens = [torch.from_numpy(np.bincount(it, minlength=TOKENS) > 0) for it in history.T]
    is_known = torch.cat([unpacked(np.bitwise_or.reduce(lessons[:, :WORDS])), *tokens])
    return (
        layer(model.facts.bias, torch.cat([model.facts.weight.T, *places]) * is_known[:, None])
        + layer(model.middle.bias, model.middle.weight.T)
        + layer(model.last.bias / log(2), model.last.weight.T / log(2))
        + layer(endings(), torch.zeros(0, TOKENS))
    )


def main() -> None:
    model = fitted()
    with torch.no_grad():
        Path(__file__).with_name("weights.bin").write_bytes(weights_of(model))
        move, way = model.losses(np.flatnonzero((source == PROGRAM) & (task < HELD_OUT)))
    print(f"On the tasks held out: {move / log(2):.2f} bits a move, and {way / log(2):.2f} to tell a state on the way.")


if __name__ == "__main__":
    main()
