"""The page on which a reader plays against a certificate: one file, which asks for nothing else."""

import html
import json
import re
from importlib.resources import files

from verifier.designs.layout import layout_of
from verifier.game.bits import points_of
from verifier.game.conventions import MAKER_BREAKER, player_names
from verifier.game.outcome import count_of
from verifier.game.polling import polled
from verifier.proof.parser import ParsedCertificate
from verifier.proof.steps import spell_step
from verifier.views.figures.geometry import geometry_of
from verifier.views.page.introduction import caption, headline, invitation, rules, theorem
from verifier.views.wording import ENDINGS, PAIR_LETTERS, REMARKS, claim_in_words, visible

_SCRIPTS = ("residual.js", "unfolding.js", "guarding.js", "follower.js", "placed.js", "board.js", "page.js")


def as_page(parsed: ParsedCertificate) -> str:
    game, layout = parsed.game, layout_of(parsed.game)
    data = {
        "names": [visible(name) for name in game.names],
        "players": player_names(game.kind),
        "sets": [[points_of(s) for s in sets] for sets in (game.first, game.second)],
        "held": [points_of(game.x), points_of(game.o)],
        "turns": game.turns.spell("PQ"),
        "claims": [
            {
                "prover": int(claim.player == "second"),
                "goal": claim.goal,
                "budget": claim.budget,
                "moves": count_of(claim.budget or 0, "move"),
                "citation": spell_step(claim.citation),
                "words": claim_in_words(game, claim),
            }
            for claim in parsed.claims
        ],
        "layout": {**layout._asdict(), "squares": [square._asdict() for square in layout.squares]},
        "geometry": geometry_of(layout)._asdict() if layout.kind in ("hex", "plane") else None,
        "pairLetters": PAIR_LETTERS,
        "remarks": REMARKS,
        "endings": ENDINGS,
        "whenFull": "broken" if game.kind == MAKER_BREAKER else "drawn",
    }
    parts = {
        "title": html.escape(headline(game, layout)),
        "theorem": html.escape(theorem(game, parsed.claims)),
        "invitation": invitation(game, parsed.claims),
        "rules": html.escape(rules(game, layout)),
        "caption": html.escape(caption(game, layout)),
        "style": _source("page.css"),
        # With no `<` left, no name can close the element or open a comment in it.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "lemmas": "\n".join(" ".join(line.decode().split()) for line in polled(parsed.lines)),
        "script": "\n".join(map(_source, _SCRIPTS)),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _source("page.html"))


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
