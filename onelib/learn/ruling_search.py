"""Finding the questions that players ask, by a few everyday words."""

import re
from collections.abc import Iterable

from onelib.core.rulings import Question, Ruling

_MOST_WORDS = 20
_IN_RULING = 1  # for a word found only in the ruling's text, which all of its questions share
_WHOLE_PHRASE = 3  # times the score, if the question has the words just as they were typed
_FILLER = {"a", "an", "and", "are", "can", "do", "does", "i", "if", "in", "is", "it", "may", "my", "of", "on", "or"}
_FILLER |= {"the", "to", "we", "what", "when", "with", "you"}
# What players say, and the word that the rulings use for it.
_OUR_WORD = {
    "add": "sum",
    "adding": "sum",
    "backward": "reverse",
    "ball": "bearing",
    "begin": "first",
    "cant": "cannot",
    "color": "colour",
    "deal": "dealt",
    "direction": "clockwise",
    "enemy": "another",
    "joker": "wild",
    "marble": "bearing",
    "opponent": "another",
    "piece": "bearing",
    "plus": "sum",
    "retreat": "reverse",
    "return": "reverse",
    "rival": "another",
    "shape": "symbol",
    "sideway": "diagonally",
    "skip": "pass",
    "stalemate": "tie",
    "start": "first",
    "teleport": "jump",
    "tied": "tie",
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
    texts = {ruling.id: _stems(f"{ruling.book} {ruling.ours}") for ruling in dict(entries)}
    scores = [0.0] * len(entries)
    for wanted in _stems(typed)[:_MOST_WORDS]:
        hits = [sum(weight for weight, stems in parts if _is_among(wanted, stems)) for parts in places]
        rarity = max(sum(map(bool, hits)), 1) ** -0.5  # a rare word says more than a common one
        for index, ((ruling, _), hit) in enumerate(zip(entries, hits, strict=True)):
            scores[index] += rarity * (3 + hit if hit else _IN_RULING * _is_among(wanted, texts[ruling.id]))
    phrase = " ".join(_words(typed))
    for index, (_, question) in enumerate(entries):
        if f" {phrase} " in f" {' '.join(_words(question.text))} ":
            scores[index] *= _WHOLE_PHRASE
    return [entries[index] for index in sorted(range(len(entries)), key=lambda at: -scores[at]) if scores[index]]


def _words(text: str) -> list[str]:
    """In the rulings' own terms."""
    plain = re.sub(r"\bpick(?:s|ed|ing)? up\b", "draw", re.sub(r"n['’]t\b", "nt", text.lower()))
    return [_OUR_WORD.get(word) or _OUR_WORD.get(word.removesuffix("s"), word) for word in re.findall(r"\w+", plain)]


def _stems(text: str) -> list[str]:
    ours = (word for word in _words(text) if word not in _FILLER)
    return list(dict.fromkeys(re.sub(r"(?<=\w{3})(ing|ed|es|e|s|ly)$", "", word) for word in ours))


def _is_among(wanted: str, stems: list[str]) -> bool:
    """The start of a word will do, so that answers come as it is typed. But 1 is not the start of 17."""
    return any(stem.startswith(wanted) for stem in stems) if wanted.isalpha() else wanted in stems
