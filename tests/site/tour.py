"""Run as `python -S -m tests.site.tour`, so that no third-party package can be imported. It prints JSON."""

import importlib.util
import json

from onelib.games import GAMES
from onelib.site.pages import PAGES
from tests.course.exercises import BY_GAME
from tests.site import searches
from tests.site.tabs import Tab, ask_the_referee, make_move, play_on, start_game


def course(game):
    tab = Tab()
    tab.open(f"{game}/learn")
    for number, exercise in enumerate(BY_GAME[game]):
        tab.fill("go", number)
        for made, move in enumerate(exercise.solution):
            make_move(tab, exercise.attempt(exercise.solution[:made])[0].state, move, "stage")
    return tab.text


def game_with_a_hint(game, rival):
    tab = Tab()
    start_game(tab, game, rival)
    play_on(tab, game, most=5 if game == "oneup" else 2)  # past ONE UP's set-up
    before = tab.text
    tab.tap("hint")
    has_hinted = tab.text != before
    is_over = play_on(tab, game, bot=GAMES[game].bots["greedy"]).state.is_over  # a better defence may never lose
    tab.tap("review")
    tab.let_bots_play()
    return {"hint": has_hinted, "is_over": is_over, "review": "Who stood better" in tab.text}


if __name__ == "__main__":
    report = {
        "importable": [name for name in ("numba", "numpy", "anywidget") if importlib.util.find_spec(name)],
        "pages": {address: bool(Tab().open(address)["markup"]) for address in PAGES if address != "oneup/graph"},
        "courses": {game: course(game) for game in GAMES},
        "games": {"oneup": game_with_a_hint("oneup", "expert"), "doubleup": game_with_a_hint("doubleup", "expert")},
        "verdicts": [ask_the_referee(Tab(), "oneup", "b2-a1"), ask_the_referee(Tab(), "doubleup", "sum R3c G4s")],
        "searches": searches.results(),
    }
    print(json.dumps(report))
