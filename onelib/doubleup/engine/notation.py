"""Cards, rules and moves as text, read in any letter case and spacing."""

import re
from collections.abc import Collection, Iterable, Mapping

from onelib.core.checks import quote, typed_text
from onelib.core.errors import NotationError
from onelib.core.words import listing
from onelib.doubleup.engine.cards import EVEN, FREE, NUMBERS, ODD, Card, Rule, wild_card
from onelib.doubleup.engine.legend import DEFAULT_LEGEND, Legend
from onelib.doubleup.engine.moves import KINDS, WITHOUT_CARDS, Move

MAX_TEXT = 50_000

_KIND = re.compile(
    r"(?ai)(colou?r|number|sum|tens|symbol|wild|rainbow|flip|draw|name|double[ _-]*up|pass)(.*)", re.DOTALL
)
_QUOTED_FROM = 100  # an error looks through so many of the words typed for those to quote
_FACE = re.compile(r"([a-z]?)([0-9]{1,2})([a-z]?)")
_LONG_WORD = re.compile(r"[^ -@]{2}")  # two letters together, of any script
_PLAIN_CARD = re.compile(r"[a-vx-z][0-9]{1,2}(?:[a-z](?![0-9]))?")


def parse_card(text: str, legend: Legend = DEFAULT_LEGEND) -> Card:
    """Read one card: `R7c` or `red 7 circle`, `B1`, `W`, `W-even`, `W-red`, or a named wild such as `W-even=G4`."""
    cards = parse_cards(typed_text("A card", text, MAX_TEXT), legend)
    if len(cards) != 1:
        raise NotationError(f"{quote(text)} should be one card, such as R7c, B1 or W-even.")
    return cards[0]


def parse_cards(
    cards: str | Iterable[Card | str], legend: Legend = DEFAULT_LEGEND, among: Collection[Card] = ()
) -> tuple[Card, ...]:
    """Read cards divided by spaces, commas or plus signs; or a sequence of cards or of their texts.

    A card's symbol may be left out if only one kind of card `among` these has its colour and number.

    >>> parse_cards("red 3, blue 1", among=parse_cards("R3c G3s"))
    (<R3c>, <B1>)
    """
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, str | Mapping) or not isinstance(cards, Iterable):
        return _cards(typed_text("A list of cards", cards, MAX_TEXT), legend, among)
    return tuple(card if isinstance(card, Card) else parse_card(card, legend) for card in cards)


def parse_rule(text: str, legend: Legend = DEFAULT_LEGEND) -> Rule:
    """Read a rule: `R7c`, or `B1 R7c` with its tens card first."""
    cards = parse_cards(text, legend)
    if len(cards) not in (1, 2):
        raise ValueError(f"The rule is one card, or a 1 and a units card, not {quote(text)}.")
    return Rule(*reversed(cards))


def parse_move(text: str, legend: Legend = DEFAULT_LEGEND, among: Collection[Card] = ()) -> Move:
    """Read a move such as `color R3c`, `sum R3c + W=B4`, `flip` or `name G4 whole`. `among` is the player's hand."""
    found = _KIND.fullmatch(typed_text("A move", text, MAX_TEXT))
    if not found:
        raise NotationError(
            f"{quote(text)} does not say what kind of move it is, and a card may match in several ways. "
            f"Begin with {listing(list(KINDS), 'or')}."
        )
    kind, rest = found[1].lower().replace("colour", "color"), found[2].lstrip(" :")
    kind, words = "double-up" if kind.startswith("double") else kind, _words(rest, legend)
    if kind in WITHOUT_CARDS:
        if words:
            raise NotationError(f"Write {kind} alone, with nothing after it, not {quote(text)}.")
        return Move(kind)
    if kind == "name":
        return _naming(words, legend, rest)
    if not words:
        raise NotationError(f"{quote(text)} needs the card or cards that you lay.")
    return standard_form(Move(kind, _cards(rest, legend, among, are_laid=True)), legend)


def standard_form(move: Move, legend: Legend) -> Move:
    """The one spelling of a move: the cards before the last are sorted, their wilds in the first colour."""
    if len(move.cards) < 2:
        return move
    before = list(move.cards[:-1])
    for index, card in enumerate(before):
        if card.wild and card.color and not card.fixed_color:
            before[index] = legend.named(card, next(iter(legend.colors)), card.number)
    before.sort()
    cards = (*before, move.cards[-1])
    return move if cards == move.cards else Move(move.kind, cards, move.whole)


def card_words(card: Card) -> str:
    """A card as one would say it: "red 7 circle", "even wild", "wild as green 4"."""
    if not card.wild:
        return f"{card.color} {card.number} {card.symbol}".strip()
    wild = "wild" if card.wild == FREE else f"{card.wild} wild"
    return f"{wild} as {card.color} {card.number}" if card.number else wild


def offer_words(move: Move) -> str:
    """A move as advice: "Add up red 3 circle + green 4 square"."""
    cards = [card_words(card) for card in move.cards]
    return {
        "color": f"Match the colour with {listing(cards)}",
        "number": f"Match the number with {listing(cards)}",
        "symbol": f"Match the symbol with {listing(cards)}",
        "sum": f"Add up {' + '.join(cards)}",
        "tens": f"Put {listing(cards)} in front",
        "wild": f"Lay the {listing(cards)}",
        "rainbow": "Show a rainbow",
        "flip": "Flip and draw",
        "draw": "Draw the stack",
        "name": f"Name it {listing(cards)}" + ", as the whole rule" * move.whole,
        "double-up": f"Throw the {listing(cards)}",
        "pass": "Pass",
    }[move.kind]


def deed_words(move: Move) -> str:
    """The same within a sentence: "add up red 3 circle + green 4 square"."""
    words = offer_words(move)
    return words[0].lower() + words[1:]


def _cards(text: str, legend: Legend, among: Collection[Card], *, are_laid: bool = False) -> tuple[Card, ...]:
    words, cards = _words(text, legend), []
    for place, word in enumerate(words, 1):
        try:
            # The colour of a wild laid before the last card makes no difference, so it may be left out.
            cards.append(_card(word, legend, among, any_color=are_laid and place < len(words)))
        except NotationError as error:
            raise NotationError(str(error).replace(quote(word), quote(_as_typed(word, text, legend)), 1)) from None
    return tuple(cards)


def _as_typed(word: str, text: str, legend: Legend) -> str:
    """The shortest part of the text that was read as this word."""
    typed = text.split()[:_QUOTED_FROM]
    parts = (" ".join(typed[at : at + size]).strip(",;+&") for size in range(1, 7) for at in range(len(typed)))
    return next((part for part in parts if word in _words(part, legend)), word)


def _words(text: str, legend: Legend) -> list[str]:
    # Single spaces first, so that no pattern has a long run of them to search.
    tight = re.sub(r" ?([=-]) ?", r"\1", " ".join(text.lower().split()))
    if _LONG_WORD.search(tight):
        tight = _abbreviated(tight, legend)
    kinds = "|".join(kind for kind in (EVEN, ODD, *legend.colors) if len(kind) > 1 and not _FACE.fullmatch(kind))
    tight = re.sub(rf"\bw ({kinds})(?![\w-])", r"w-\1", tight)
    tight = re.sub(r"\b([a-vx-z]) ([0-9])", r"\1\2", tight)
    tight = re.sub(r"([0-9]) ([a-vx-z])(?![\w=-])", r"\1\2", tight)
    return [card for word in re.split(r"[ ,;+&]+", tight) if word != "and" for card in _apart(word)]


def _abbreviated(text: str, legend: Legend) -> str:
    """Cards written as `card_words` says them, turned into notation."""
    colors, symbols = _any_of(legend.colors), _any_of(legend.symbols)

    def plain(found: re.Match[str]) -> str:
        naming, color, number, symbol = (part.replace(" ", "-") for part in found.groups(""))
        return f"{naming}{legend.colors[color]}{number}{legend.symbols.get(symbol, '')}".lower()

    # A 1 or a named wild has no symbol, so a name after it begins the next card.
    symbol = rf"(?(1)|(?:(?<![^0-9]1) ?({symbols})(?![\w-]))?)"
    text = re.sub(rf"(=)?(?<![\w-])({colors}) ?([0-9]{{1,2}}){symbol}", plain, text.replace(" as ", "="))
    wild = rf"(?<![\w-])(?<!\bw )({EVEN}|{ODD}|{colors}) wild(?![\w-])"
    return re.sub(wild, lambda found: f"w-{found[1].replace(' ', '-')}", text)


def _any_of(names: Iterable[str]) -> str:
    """A pattern for these names, longest first. One that could be taken for notation is left out."""
    words = sorted((name for name in names if len(name) > 1 and not re.search("[0-9]", name)), key=len, reverse=True)
    return "|".join("[ -]".join(map(re.escape, word.split("-"))) for word in words) or "(?!)"


def _apart(word: str) -> list[str]:
    """Plain cards that were run together, as in r3cg4s."""
    cards = _PLAIN_CARD.findall(word)
    return cards if "".join(cards) == word else [word]


def _naming(words: list[str], legend: Legend, text: str) -> Move:
    whole = words[-1:] == ["whole"]
    face = _FACE.fullmatch(words[0]) if len(words) == 1 + whole else None
    if not face or not face[1] or face[3]:
        raise NotationError(f"Name a flipped wild by colour and number, such as name G4, not {quote(text)}.")
    return Move("name", (legend.card(_name_of(face[1], "colour", legend.colors, text), int(face[2])),), whole)


def _card(word: str, legend: Legend, among: Collection[Card], *, any_color: bool) -> Card:
    if word.startswith("w"):
        return _wild(word, legend, any_color)
    face = _FACE.fullmatch(word)
    if not face or not face[1]:
        raise NotationError(
            f"Cannot read {quote(word)} as a card. Cards look like R7c, B1, W or W-even=G4, or in words, red 7 circle."
        )
    color, number = _name_of(face[1], "colour", legend.colors, word), int(face[2])
    if number not in NUMBERS:
        raise NotationError(f"There is no card {quote(word)}: numbers run from 1 to 10.")
    if number == 1 and face[3]:
        raise NotationError(f"There is no card {quote(word)}: a 1 has no symbol.")
    if number > 1 and not face[3]:
        alike = sorted({card for card in among if (card.color, card.number) == (color, number) and not card.wild})
        if len(alike) == 1:
            return alike[0]
        symbols = {card.symbol: legend.symbols[card.symbol] for card in alike} or legend.symbols
        choice = listing([f"{name} ({letter})" for name, letter in symbols.items()], "or")
        raise NotationError(f"{quote(word)} needs its symbol: {choice}.")
    return legend.card(color, number, face[3] and _name_of(face[3], "symbol", legend.symbols, word))


def _wild(word: str, legend: Legend, any_color: bool) -> Card:
    body, is_named, name = word.partition("=")
    kinds = {prefix + kind: kind for kind in (FREE, EVEN, ODD, *legend.colors) for prefix in ("w", "wild-", "w-")}
    kinds |= {"w": FREE, "wild": FREE}
    if body not in kinds:
        known = listing(["W", *(f"W-{kind}" for kind in (EVEN, ODD, *legend.colors))], "or")
        raise NotationError(f"Cannot read {quote(word)} as a wild. Write {known}.")
    wild = wild_card(kinds[body])
    if not is_named:
        return wild
    face = _FACE.fullmatch(name)
    if not face or face[3] or not (face[1] or any_color or wild.color):
        raise NotationError(f"Name the wild {quote(word)} by a colour and a number, such as {wild}=G4.")
    color = _name_of(face[1], "colour", legend.colors, word) if face[1] else legend.colors_for(wild)[0]
    return legend.named(wild, color, int(face[2]))


def _name_of(letter: str, what: str, letters: Mapping[str, str], word: str) -> str:
    for name, known in letters.items():
        if known.lower() == letter:
            return name
    raise NotationError(f"In {quote(word)}, {quote(letter)} stands for no {what}. Use {_key(letters)}.")


def _key(letters: Mapping[str, str]) -> str:
    return listing([f"{letter} ({name})" for name, letter in letters.items()], "or")
