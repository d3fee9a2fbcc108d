"""A drill for the winning plan. Each of the learner's turns is a task, and Green's replies are the most awkward."""

from functools import partial

from onelib.core.compiling import promptly
from onelib.core.match import Match
from onelib.core.rng import Rng, check_seed, derive
from onelib.core.words import listing
from onelib.learn.tasks import Hint, Judgement, Task, missed, solved
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import position, start
from onelib.oneup.engine.state import State
from onelib.oneup.picture_plan import Picture, awkward_defence, picture_of, winning_plan
from onelib.oneup.search.planning import after
from onelib.oneup.turns import win_now, written
from onelib.panels.base import Panel
from onelib.panels.markup import button, column, fold, note, paragraph, row
from onelib.panels.player import Player
from onelib.views.oneup.winning_plan import ASSUMED, picture_svg, plan_svg

_SECTION, _WHOLE_GAME = "drill/oneup", "whole game"


class PlanDrillPanel(Panel, Player):
    """Play the plan that wins ONE UP by round 5, against the most awkward defences, until you know it.

    A picture is ticked when you reach it at the first try with no hint. The ticks are kept with your progress.
    """

    def __init__(self, seed: int = 0) -> None:
        super().__init__()
        self._plan = winning_plan()
        self._rng = Rng(derive(check_seed(seed), len(self.learnt)))  # so that the next visit brings other games
        self.do_game("")
        self._picture = self.stage.still()
        self.refresh()

    @property
    def learnt(self) -> tuple[str, ...]:
        """The names of the pictures that are ticked."""
        ticks = self.progress.get(_SECTION)
        return tuple(picture.name for picture in self._plan.pictures if ticks.get(_key(picture)) is True)

    def do_game(self, _: str) -> None:
        self._is_flawless = True
        self._ask(start(), "")

    def do_missing(self, _: str) -> None:
        """Some pictures are rarely called for, so go straight to a position that calls for one."""
        learnt, pictures = self.learnt, self._plan.pictures
        picture = self._rng.choice([each for each in pictures if each.name not in learnt] or pictures)
        diagram, last_move = picture.example
        self._is_flawless = False  # it is not a whole game
        self._ask(position(diagram, counter=picture.round, last_move=last_move), "This game is already under way.")

    def do_reply(self, _: str) -> None:
        if self.judgement.is_solved and not (state := self._match.state).is_over:
            line = promptly(awkward_defence, state, Rng(self._rng.next()))
            self._ask(after(state, line), f"Green {'placed on' if state.is_placing else 'played'} {written(line)}.")

    def do_sheet(self, _: str) -> None:
        self.download("one-up-plan.svg", plan_svg(self._plan))

    def _ask(self, state: State, news: str) -> None:
        task, self._wanted = promptly(turn_task, state)
        self.pose(task)
        self._news, self._has_missed = news, False
        self.announce(f"{news} {task.goal}. {self.stage.status()}")

    def _answered(self) -> None:
        is_unaided = self._is_earned and not (self._hints_shown or self._has_missed)
        self._has_missed |= not self.judgement.is_solved
        self._is_flawless &= is_unaided
        if is_unaided and self._wanted:
            self.progress.update(_SECTION, **{_key(self._wanted): True})
        if self._is_flawless and self._match.state.is_over:
            self.progress.update(_SECTION, **{_WHOLE_GAME: True})
        if self.task.state.is_placing:
            self.do_reply("")

    def _brief(self) -> list[str]:
        return [*super()._brief(), paragraph(self._news or "You are Red, and place first.")]

    def _onward(self) -> str:
        if not self.judgement.is_solved:
            return ""
        if not self._match.state.is_over:
            return self._next_button("Green's turn", "reply")
        return self._next_button("Next game", "missing" if len(self.learnt) < len(self._plan.pictures) else "game")

    def render(self) -> str:
        state, learnt, pictures = self.task.state, self.learnt, self._plan.pictures
        has_won = self.progress.get(_SECTION).get(_WHOLE_GAME) is True
        score = f"Pictures: {len(learnt)} of {len(pictures)}. A whole game unaided: {'✓' if has_won else 'not yet'}"
        due = [each for each in pictures if each.round == state.counter and not state.is_placing]
        shown = (picture_svg(each, "✓" * (each.name in learnt), width=92) for each in due)
        crib = fold("This round's pictures, in order", row(*shown), is_open=True)
        return column(
            row(
                button("New game", "game"),
                button("Practise a picture", "missing"),
                button("Download the sheet", "sheet"),
                paragraph(score, quiet=True),
            ),
            note("You know the whole plan.", "good") if has_won and len(learnt) == len(pictures) else "",
            self.render_task(crib if due else ""),
            fold("The plan", *map(paragraph, self._plan.rules), paragraph(ASSUMED, quiet=True), is_open=True),
        )

    def picture(self) -> str:
        return self._picture


def _key(picture: Picture) -> str:
    """Not its name, which another plan could give to another picture."""
    return f"{picture.round} {min(picture.images())}"


def turn_task(state: State) -> tuple[Task[State], Picture | None]:
    """The first player's turn as a task, and the picture that the plan calls for, if any."""
    plan = winning_plan()
    line, wanted = plan.turn(state)
    end = after(state, line)
    holes = sorted(name for name in state.rules.layout.index if end.at(name) == state.color)
    if state.is_placing:
        goal, hint = "Place by the plan", Hint("", plan.rules[0])
    else:
        aim = f"Reach picture {wanted.name}" if wanted else "You can win this turn"
        goal = f"Round {state.counter}: win, or reach the first picture that you safely can"
        hint = Hint("", f"{aim}, with your bearings on {listing(holes)}. Begin with the ringed bearing.")
    task = Task(
        key="plan",
        state=state,
        goal=goal,
        limit=state.moves_left,
        solution=line,
        hints=(hint,),
        coach=partial(_judge, wanted),
    )
    return task, wanted


def _judge(wanted: Picture | None, task: Task[State], moves: tuple[Move, ...]) -> Judgement:
    plan, state, end = winning_plan(), task.state, Match(task.state, moves).state
    if state.is_placing:
        return solved("") if moves == task.solution else missed(f"The plan places elsewhere. {plan.rules[0]}")
    if end.is_over:
        return missed("That lines up Green.") if end.winner else solved(f"You have won in round {state.counter}.")
    if wanted is None:
        return missed("There is a win this turn.")
    if threat := win_now(end):
        return missed(f"That is not safe: Green wins with {written(threat)}.", threat)
    reached = [each for each in plan.pictures if each.round == state.counter and picture_of(end) in each.images()]
    if wanted in reached:
        return solved(f"That is picture {wanted.name}.")
    if reached:
        return missed(f"That is picture {reached[0].name}, but you can safely reach an earlier one.")
    return missed("That is none of this round's pictures. The empty holes must match too.")
