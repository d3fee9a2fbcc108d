"""Reading a panel's markup, and working only the controls that it shows."""

from html.parser import HTMLParser


class Screen(HTMLParser):
    def __init__(self, panel):
        super().__init__()
        self.elements, self._words = [], []
        self.feed(panel.markup)

    def handle_starttag(self, name, attributes):
        self.elements.append({"tag": name, **dict(attributes)})

    def handle_data(self, words):
        self._words.append(words)

    @property
    def text(self):
        return " ".join(" ".join(self._words).split())

    def controls(self, action):
        return [e for e in self.elements if e.get("data-action") == action and "aria-disabled" not in e]

    @property
    def timers(self):
        return {e["data-timer"]: e for e in self.elements if "data-timer" in e}

    @property
    def hand(self):
        return [e["data-card"] for e in self.elements if "data-card" in e]


def click(panel, action, value=None):
    """Press a control that is on screen and enabled."""
    found = [e for e in Screen(panel).controls(action) if value is None or e["data-value"] == str(value)]
    assert found, f"No control {action} {value} in: {Screen(panel).text}"
    panel.press(action, found[0]["data-value"])


def let_bots_play(panel, most=2000):
    """Fire the timers as the browser would, until none is set."""
    for _ in range(most):
        if not (timers := Screen(panel).timers):
            return
        for name in sorted(timers, key=lambda name: int(timers[name]["data-delay"])):
            panel.press(name, timers[name]["data-value"])


def oneup_clicks(move):
    return [("board.hole", hole) for hole in move if hole]


def doubleup_clicks(view, move):
    """The actions and values that make this move: the cards, the way, and then the names of any wilds."""
    picks, names, free = [], [], dict(enumerate(view.hand))
    for left, card in enumerate(move.cards, 1 - len(move.cards)):
        place = -1 if move.kind == "name" else next(place for place in free if free[place] == card.unnamed)
        if free.pop(place, None):
            picks.append(("table.card", place))
        if card.wild or place == -1:
            if not (left or (view.flipped or card).fixed_color):
                names.append((f"table.color:{place}", card.color))
            names.append((f"table.number:{place}", card.number))
    has_one_way = move.kind == "name" and not view.rule.tens
    return [*picks, *[("table.play", "whole" if move.whole else move.kind)] * (not has_one_way), *names]


def lay(game, text):
    move = game.table.state.check(text)
    for action, value in doubleup_clicks(game.table.state.view(), move):
        click(game, action, value)


def slide(game, *moves):
    for move in moves:
        for hole in move.split("-"):
            click(game, "board.hole", hole)


def drag(panel, move, part="board"):
    source, target = move.split("-")
    assert any(e.get("data-drag") == f"{part}.drag:{source}" for e in Screen(panel).elements)
    panel.press(f"{part}.drag:{source}", target)
