"""Well-formed changes to the naive prover's proofs, which may or may not leave them valid."""

from copy import deepcopy
from random import Random

from support.naive_prover import SCHEDULES, Word, joined


def set_in(word: str) -> set[int]:
    return set() if word == "-" else set(map(int, word.split(",")))


def changed_list(text: str, board: list[int], random: Random, keep_length: bool) -> str:
    points = [int(point) for point in text.split(",")]
    spare = [point for point in board if point not in points]
    choices = [random.sample(points, len(points)), [*points[1:], *spare[:1]] if spare else points]
    if not keep_length:
        choices += [points[1:] or points, points + spare[:1]]
    return joined(random.choice(choices))


def mutate(word: Word, board: list[int], random: Random, version: int = 1) -> None:
    board = random.sample(board, len(board))
    match word.kind:
        case "point":
            word.text = str(board[0])
        case "list" | "pairs":
            word.text = changed_list(word.text, board, random, keep_length=word.kind == "pairs")
        case "goal":
            word.text = "win" if word.text == "hold" else "hold"
        case "budget":
            word.text = random.choice("-012345")
        case "turns":
            letters = "XO" if {"X", "O"} & set(word.text) else random.choice(["PQ", "QP"])
            word.text = random.choice(SCHEDULES).translate(str.maketrans("XO", letters))
        case "start":
            word.text = (
                f"start {joined(board[: random.randint(0, 1)])} {joined(board[1 : random.randint(1, 3)])}"
            )
        case "citation":
            number, _, names = word.text.partition(":")
            if names and random.random() < 0.7:
                word.text = f"{number}:{changed_list(names, board, random, keep_length=True)}"
            else:
                word.text = f"#{random.randint(0, int(number[1:]))}"
        case "forgotten":
            word.text = f"#{random.randint(0, int(word.text[1:]) + 2)}"
        case "short":
            parts = word.text.split("/")
            at = random.randrange(3)
            if at == 0:
                parts[0] = "O" if parts[0] == "X" else "X"
            else:
                parts[at] = joined(set_in(parts[at]) ^ {board[0]})
            word.text = "/".join(parts)
        case "family" | "cases" if word.parts and random.random() < 0.6:
            part = word.parts.pop(random.randrange(len(word.parts)))
            word.parts += [part, part] if random.random() < 0.3 else []
        case "family":
            word.parts.append(Word("list", joined(board[: random.randint(1, 3)])))
        case "step":
            steps = ["D", "W", "N", "R .", "S .", f"K {board[0]}", f"M {board[0]} W"]
            if version >= 2:
                steps += ["E", f"M {board[0]} E", f"R B {joined(board[:2])} .", f"R K {board[0]} ."]
            word.text = random.choice(steps)
            word.parts = []
            word.rules = set()


def mutant_of(proof: list[Word], board: list[int], random: Random, version: int) -> tuple[list[Word], int]:
    """A copy with one word changed, and the index of that word's line."""
    lines = list(proof)
    at = random.choice([i for i, line in enumerate(lines) if any(word.kind for word in line.walk())])
    lines[at] = deepcopy(lines[at])
    mutate(random.choice([word for word in lines[at].walk() if word.kind]), board, random, version)
    return lines, at
