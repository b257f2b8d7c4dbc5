"""A whole solver for the JSON-lines protocol of docs/crosscheck.md. It tries every move."""

import json
import sys
from functools import cache

for line in sys.stdin:
    q = json.loads(line)

    @cache
    def best(x, o, turn, q=q):
        """(value, move): 1 if the first player wins, -1 if the second does, and 0 if neither."""
        free = [p for p in q["points"] if p not in x | o]
        won = any(x.issuperset(s) for s in q["first_sets"]) - any(o.issuperset(s) for s in q["second_sets"])
        if won or not free or len(x) - len(q["first_holds"]) == q["depth"]:
            return won, None
        if q["turns"][turn] == "first":
            return max((best(x | {p}, o, turn + 1)[0], p) for p in free)
        return min((best(x, o | {p}, turn + 1)[0], p) for p in free)

    value, move = best(frozenset(q["first_holds"]), frozenset(q["second_holds"]), 0)
    held = "second" if value < 0 or q["game"] == "maker-breaker" else "draw"
    outcome = "first" if value > 0 else held if q["depth"] is None else "not-within-depth"
    print(json.dumps({"outcome": outcome, "move": move}), flush=True)
