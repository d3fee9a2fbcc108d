"""A browser tab, played without a browser, and the errands that every host must run. Standard library only."""

import json

from onelib import doubleup, oneup
from onelib.core.rng import Rng
from onelib.games import GAMES
from onelib.learn import progress
from onelib.panels.game_in_hand import unpacked
from onelib.site.visit import Visit
from tests.course.exercises import BY_GAME
from tests.panels.screen import Screen, doubleup_clicks, let_bots_play, oneup_clicks


class Tab:
    """Talks to a Visit as page.js does. `stored` stands for the browser's storage."""

    def __init__(self, stored=None):
        self.stored, self.address, self.markup = {} if stored is None else stored, "", ""
        self._visit = Visit()
        self.ask(stored=self.stored)

    def ask(self, **request):
        """The last answer."""
        answers = [{}]
        self._visit.handle(json.dumps(request), lambda answer: answers.append(json.loads(answer)))
        for answer in answers:
            assert "fault" not in answer, answer["traceback"]
            self.markup = answer.get("markup", self.markup)
            for name, text in answer.get("stored", {}).items():
                self.stored.pop(name) if text is None else self.stored.update({name: text})
        return answers[-1]

    def open(self, address):
        self.address, self.markup = address, ""
        return self.ask(open=address)

    def fill(self, action, value):
        self.ask(address=self.address, message={"action": action, "value": str(value), "view": "tab"})

    press = fill

    def tap(self, action, value=""):
        assert str(value) in self.values(action), f"No control {action} {value} in: {self.text}"
        self.fill(action, value)

    def let_bots_play(self):
        let_bots_play(self)

    def values(self, action):
        return [control.get("data-value") for control in Screen(self).controls(action)]

    @property
    def text(self):
        return Screen(self).text


def make_move(tab, state, move, part=None):
    is_board = isinstance(state, oneup.State)
    move = state.check(move)
    for action, value in oneup_clicks(move) if is_board else doubleup_clicks(state.view(), move):
        tab.tap(f"{part}.{action.partition('.')[2]}" if part else action, value)


def finish_first_lesson(tab, game):
    tab.open(f"{game}/learn")
    exercise = BY_GAME[game][0]
    make_move(tab, exercise.state, exercise.solution[0], "stage")
    assert "Solved!" in tab.text


def game_in_hand(tab, game):
    """The match that the tab's storage holds."""
    sections = progress.Progress(dict(tab.stored)).contents("game").sections.values()
    packed = next(each["game"] for each in sections if each.get("game") and each["game"]["record"]["game"] == game)
    return unpacked(packed, GAMES[game].state_type).match


def start_game(tab, game, rival="greedy", seed=4):
    tab.open(f"{game}/play")
    for action, value in (("pace", "fast"), ("seating.kind:1", rival), ("seed", seed)):
        tab.fill(action, value)
    tab.tap("new")


def play_on(tab, game, most=400, bot=None):
    """Play the person's seat until the game ends, or for so many moves."""
    rng, bot = Rng(0), bot or (oneup.bots.medium if game == "oneup" else doubleup.bots.greedy)
    for _ in range(most):
        tab.let_bots_play()
        state = game_in_hand(tab, game).state
        if state.is_over:
            break
        make_move(tab, state, bot(state.view(), rng))
    tab.let_bots_play()
    return game_in_hand(tab, game)


def ask_the_referee(tab, game, move):
    tab.open(f"{game}/referee")
    tab.tap("page", "try")
    tab.fill("typed", move)
    tab.tap("try")
    return tab.text
