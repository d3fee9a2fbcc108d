"""Finding the questions that players ask, by a few everyday words."""

import re
from collections.abc import Iterable

from onelib.core.rulings import Question, Ruling

_MOST_WORDS = 20
_FILLER = {"a", "an", "and", "are", "can", "do", "does", "i", "if", "in", "is", "it", "may", "my", "of", "on", "or"}
_FILLER |= {"the", "to", "we", "what", "when", "with", "you"}
# What players say, and the word that the rulings use for it.
_OUR_WORD = {
    "ball": "bearing",
    "color": "colour",
    "joker": "wild",
    "marble": "bearing",
    "piece": "bearing",
    "shape": "symbol",
    "skip": "pass",
    "undo": "back",
    "wildcard": "wild",
}


def find_questions(rulings: Iterable[Ruling], typed: str) -> list[tuple[Ruling, Question]]:
    """The questions that share a word with what was typed, best first. A ruling's id finds all of its own."""
    entries = [(ruling, question) for ruling in rulings for question in ruling.questions]
    places = [
        ((3, _stems(f"{ruling.id} {question.text}")), (2, _stems(ruling.title)), (1, _stems(question.answer)))
        for ruling, question in entries
    ]
    scores = [0.0] * len(entries)
    for wanted in _stems(typed)[:_MOST_WORDS]:
        hits = [sum(weight for weight, stems in parts if _is_among(wanted, stems)) for parts in places]
        rarity = max(sum(map(bool, hits)), 1) ** -0.5  # a rare word says more than a common one
        scores = [score + rarity * (3 + hit) if hit else score for score, hit in zip(scores, hits, strict=True)]
    return [entries[index] for index in sorted(range(len(entries)), key=lambda at: -scores[at]) if scores[index]]


def _stems(text: str) -> list[str]:
    words = (word for word in re.findall(r"\w+", text.lower()) if word not in _FILLER)
    ours = (_OUR_WORD.get(word.removesuffix("s"), word) for word in words)
    return list(dict.fromkeys(re.sub(r"(?<=\w{3})(ing|ed|es|e|s|ly)$", "", word) for word in ours))


def _is_among(wanted: str, stems: list[str]) -> bool:
    """The start of a word will do, so that answers come as it is typed. But 1 is not the start of 17."""
    return any(stem.startswith(wanted) for stem in stems) if wanted.isalpha() else wanted in stems
