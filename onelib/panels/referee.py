"""What the two referees share: set up a position, try a move for a verdict, or look up a question."""

import zlib
from contextlib import suppress
from typing import Any, ClassVar, Generic

from onelib.core.checks import one_of, quote
from onelib.core.errors import IllegalMove
from onelib.core.match import Match, S
from onelib.core.options import changed
from onelib.core.rulings import Variant
from onelib.games import Game
from onelib.panels import markup
from onelib.panels.analysis import analyse_in
from onelib.panels.components import OwnComponentsPanel, checked_box
from onelib.panels.game_in_hand import GameInHand, packed, unpacked
from onelib.panels.kept import KeptPanel
from onelib.panels.markup import box, button, column, fold, group, heading, note, paragraph, row, strong
from onelib.panels.move_input import MoveInput
from onelib.panels.rules_form import RulesForm, field_words
from onelib.panels.ruling_cards import RulingSearch, ruling_fold
from onelib.panels.setup_form import SetupForm
from onelib.views.findings import Finding, Plays, with_words
from onelib.views.svg import escape, tag

_PAGES = {"setup": "1. Set up", "try": "2. Try a move", "search": "Look it up"}
_WHICH_GAME = {"players", "colors", "board", "deck", "target"}  # these options are no house rules


class RefereePanel(KeptPanel, Generic[S]):
    """A legal move is played, so that the next one can be tried from there. The set-up stays as it was typed."""

    _GAME: ClassVar[Game]
    _EXAMPLE: S  # the position to open with by default
    _FORM: type[SetupForm[S]]
    _INPUT: type[MoveInput[S]]
    _OPTIONS: ClassVar[type[RulesForm[Any]]] = RulesForm
    _MOVE_EXAMPLE: ClassVar[str]
    _SEARCH_EXAMPLE: ClassVar[str]

    _tried: Any  # the last move tried, or its text
    _findings: list[Finding]  # about the last try, if it was legal

    def __init__(
        self, start: S | None = None, *, move: object = None, components: OwnComponentsPanel | None = None
    ) -> None:
        if not isinstance(start, self._GAME.state_type | None):
            raise ValueError(f"start must be a {self._GAME.title} position, not {quote(start)}.")
        super().__init__()
        self._start, self._is_example = start or self._EXAMPLE, start is None
        self._move, self._components, self._usual_rules = move, checked_box(components), self._GAME.rules_type()
        self.options = self._OPTIONS(self._start.view().rules)
        self.setup = self._FORM(self.options, self.announce)
        self._input = self._INPUT(self._start, self._try)
        setattr(self, self._input.name, self._input)  # `board` or `table`, where its actions look for it
        self.search = RulingSearch(self._GAME.rulings, self._SEARCH_EXAMPLE, self.announce)
        self._lists_plays = self._was_stopped = False
        self._restore(None)
        if components is not None:
            components.watch(self._GAME.component, self._on_new_components)
        given = start is not None and packed(GameInHand(Match(start), 0))
        self._keep_as("position", self._GAME.key, [given, str(move)])

    @property
    def state(self) -> S:
        """The position in which the next move will be tried."""
        return self._match.state

    @property
    def verdict(self) -> str:
        """What the referee says about the last try, or "" before any."""
        if refusal := self._input.refusal:
            return f"{refusal.verdict}. {refusal}" if isinstance(refusal, IllegalMove) else str(refusal)
        return " ".join(["Allowed.", *(finding.text for finding in self._findings)]) if self._findings else ""

    def dispute(self) -> tuple[Match[S], str]:
        """The game up to the last try, and that try's move if there was one. An unfinished set-up raises ValueError."""
        if self._page == "setup":
            return Match(self.setup.build()), ""
        return self._last_try()

    def _last_try(self) -> tuple[Match[S], str]:
        start, moves = self._match.start, self._match.moves
        if self._findings and not self._input.refusal:
            return Match(start, moves[:-1]), str(moves[-1])
        return Match(start, moves), str(self._tried or "") if isinstance(self._input.refusal, IllegalMove) else ""

    # Keeping it

    def _packed(self) -> Any:
        return None if (fields := self._fields()) == self._given_fields else fields

    def _fields(self) -> dict[str, Any]:
        match, tried = self._last_try()
        return {
            "game": packed(GameInHand(match, 0)),
            "tried": tried,
            "typed": self._typed,
            "page": self._page,
            "rules": self._GAME.record.write_rules(self.options.base),
            "options": dict(self.options.typed),
            "setup": dict(self.setup.typed),
            "box": self._box_checksum(),
        }

    def _box_checksum(self) -> int:
        """By this a kept position tells whether another board or deck has been put in since."""
        return zlib.crc32(repr(getattr(self._components, self._GAME.component, None)).encode())

    def _restore(self, fields: Any) -> None:
        self._open_as_given()
        if fields is None:
            self._given_fields = self._fields()
            return
        match = unpacked(fields["game"], self._GAME.state_type).match
        self.setup.show(match.start)
        self.options.show(self._GAME.record.read_rules(dict(fields["rules"])))
        self.options.typed |= {key: str(fields["options"][key]) for key in self.options.typed}
        self.setup.retype({key: str(fields["setup"][key]) for key in self.setup.typed})
        self._page, self._typed = one_of("page", fields["page"], list(_PAGES)), str(fields["typed"])
        self._start_from(match)
        if fields["tried"]:
            self._input.attempt(str(fields["tried"]))
        if self._components and fields["box"] != self._box_checksum() and self._take_up(self._components):
            self._page = "setup"
        self._setup_page()  # raises if a field holds what no control could have sent

    def _open_as_given(self) -> None:
        self.options.show(self._start.view().rules)
        self._start_from(Match(self._fill_in(self._start)))
        self._page = "setup" if self._is_example and self._move is None else "try"
        self._typed, self._tried = "", None
        if self._is_example and self._components and self._take_up(self._components):
            self._page = "setup"
        self.setup.follow_options()
        if self._move is not None and self._page == "try":
            self._typed = str(self._move)
            self._input.attempt(self._move)

    # What each game provides

    def _fill_in(self, start: S) -> S:
        """Put the opening position in the form, and return it as the form has it."""
        self.setup.show(start)
        return start

    def _take_up(self, components: OwnComponentsPanel) -> bool:
        """Use this game's part of the components. Returns whether that changed anything."""
        raise NotImplementedError

    def _explain(self, state: S, move: Any) -> list[Finding]:
        return list(self._GAME.module("findings", "views").findings(state, move))

    def _status(self, state: S) -> str:
        return str(self._GAME.module("words", "views").status(state))

    def _surface(self) -> str:
        """The board or table, to click."""
        raise NotImplementedError

    def _still(self) -> str:
        """The board or table, as SVG."""
        raise NotImplementedError

    def _attempt_typed(self, text: str) -> None:
        self._input.attempt(text)

    def _move_label(self) -> str:
        return "Type a move"

    def _more_answers(self) -> str:
        """What `do_advise` found for this position, unless it has been put away."""
        raise NotImplementedError

    def _caveat(self) -> str:
        """Anything in the last verdict that rests on a guess."""
        return ""

    # Controls

    def refresh(self) -> None:
        self.setup.follow_options()
        super().refresh()
        self._was_stopped = False  # an alert at every later click would scroll the form away

    def do_page(self, page: str) -> None:
        self._is_resumed = False
        if page == "try":
            try:
                start = self.setup.build()
            except ValueError as error:
                page, self._was_stopped = "setup", True
                self.announce(str(error))
            else:
                if start != self._match.start:
                    self._start_from(Match(start))
                self.announce(self._status(self.state))
        self._page = page

    def do_typed(self, move: str) -> None:
        self._typed = move

    def do_try(self, move: str) -> None:
        """Try this move, or else the one that was typed."""
        if move or self._typed.strip():
            self._attempt_typed(move or self._typed)
        else:
            self._input.refusal = ValueError(f"Type a move first, such as {self._MOVE_EXAMPLE}.")

    def do_plays(self, _: str) -> None:
        self._lists_plays = not self._lists_plays
        if self._lists_plays:
            self.announce(" ".join(f"{plays.title}: {plays.how_many}." for plays in self._plays()))

    def do_analyse(self, _: str) -> None:
        analyse_in(self, Match(self._match.start, self._match.moves))

    def do_back(self, moves_kept: str) -> None:
        self._match.go_to(min(int(moves_kept), len(self._match.moves)))
        self._start_from(self._match)
        self.announce(f"Taken back. {self._status(self.state)}")

    def do_allow(self, option: str) -> None:
        """Change an option so that the refused move is legal, and play it."""
        for variant, match in self._ways_to_allow():
            if variant.option == option:
                self.options.show(self.options.rules(**{option: variant.value}))
                self._start_from(match)
                self._input.attempt(self._tried)
                return

    def do_usual(self, _: str) -> None:
        """Drop the house rules, and play the moves again for as far as they are allowed."""
        if not (usual := self._usual_values()):
            return
        moves = self._match.moves
        self._change_options(**usual)
        self.do_page("try")
        for move in moves if self._page == "try" else ():
            if not self._input.refusal:
                self._input.attempt(move)

    def _try(self, move: Any) -> None:
        self._tried, before, self._is_resumed = move, self.state, False
        self._findings = []
        self._match.play(move)
        self._findings = self._explain(before, self._match.moves[-1])
        self._input.follow(self._match)
        self.announce(self.verdict)

    def _start_from(self, match: Match[S]) -> None:
        self._match = match
        self._findings = []
        self._input.follow(self._match)

    def _on_new_components(self, components: OwnComponentsPanel) -> None:
        if self._take_up(components):
            self._page = "setup"
            self.refresh()

    def _change_options(self, **changes: Any) -> None:
        self.options.change(self._match.start.view().rules, **changes)

    def _usual_values(self) -> dict[str, Any]:
        """The usual value of each option that has a house rule."""
        names = changed(self.state.view().rules).keys() - _WHICH_GAME
        return {name: getattr(self._usual_rules, name) for name in names}

    def _ways_to_allow(self) -> list[tuple[Variant, Match[S]]]:
        """Each option of the broken ruling under which the engine accepts the move, and the match under it."""
        refusal, ways = self._input.refusal, {}
        for variant in refusal.source.variants if isinstance(refusal, IllegalMove) else ():
            if variant.option == self._GAME.component:
                continue
            value = getattr(self._usual_rules, variant.option)
            words = field_words(self._usual_rules, variant.option, value)
            usual = Variant(variant.option, value, f"That is the usual rule. {words}.")
            for way in (variant, usual):
                with suppress(ValueError):
                    match = Match(self.setup.build(**{way.option: way.value}), self._match.moves)
                    match.state.check(self._tried)
                    ways[way.option] = way, match
        return list(ways.values())

    # Drawing

    def render(self) -> str:
        tabs = (button(label, "page", page, aria_pressed=page == self._page) for page, label in _PAGES.items())
        body = {"setup": self._setup_page, "try": self._try_page, "search": self.search.render}[self._page]()
        steps = box("ol-row ol-pages", *tabs, role="group", aria_label="Steps")
        return steps + column(body, data_key=self._page) + self._ways_back()

    def _ways_back(self) -> str:
        """Under the form, so that nothing moves when they come or go."""
        ways = [
            paragraph("This is the position that you left.") * self._is_resumed,
            button("Start afresh", "afresh") * bool(self._packed()),
            button("Back to the last position", "restore", data_once=True) * bool(self._earlier),
        ]
        return self._kept_note + (row(*ways, data_key="kept") if any(ways) else "")

    def _picture(self) -> str:
        refusal = self._input.refusal
        if isinstance(refusal, IllegalMove):
            ruling = refusal.source
            words = [(f"{self._tried}: {refusal.verdict.lower()}", str(refusal))]
            words += ((f"{label} ({ruling.id})", text) for label, text in ruling.parts)
            words += (("Allowed if you play it another way", way.effect) for way, _ in self._ways_to_allow())
        elif self._findings:
            words = [(f"{self._match.moves[-1]}: allowed", "")]
            words += ((f"{ruling.id}. {ruling.title}", text) for ruling, text in self._findings)
        else:
            words = [
                (_PAGES["setup"], "Copy your position, by clicking or by typing."),
                (_PAGES["try"], "Get the verdict and its reason, or ask what can be played."),
                (_PAGES["search"], "Search the questions that players ask."),
            ]
        return with_words(self._still(), words)

    def _setup_page(self) -> str:
        try:
            outcome = note(self._status(self.setup.build()), "good", title="Ready.")
        except ValueError as error:
            outcome = note(str(error), "bad" if self._was_stopped else "info", title="Not a position yet.")
        ending = column(row(button("Try a move", "page", "try", primary=True)), outcome)
        return self.setup.render(ending) + fold("Which game, and house rules", self.options.render())

    def _try_page(self) -> str:
        played, advice = len(self._match.moves), self._more_answers()
        trial = markup.beside(self._surface(), self._verdict_note())
        tools = row(
            markup.text_field(self._move_label(), "typed", self._typed, enter="try", placeholder=self._MOVE_EXAMPLE),
            button("Try it", "try"),
            button("What can be played?", "plays", aria_expanded=self._lists_plays),
            button("What should I play?", "advise", disabled=self.state.is_over, aria_expanded=bool(advice)),
            button("Take it back", "back", played - 1, disabled=not played, data_key="back"),
            button("Take all back", "back", 0, disabled=played < 2, data_key="all"),
            button("Analyse", "analyse", data_once=True),
        )
        top = tag("div", heading(self._status(self.state)), paragraph(self._options_in_force(), quiet=True))
        top += row(button("Back to the usual rules", "usual"), data_key="usual") if self._usual_values() else ""
        plays = self._plays_list() if self._lists_plays else ""
        return top + tag("div", trial, data_steady="trial") + tools + advice + plays

    def _options_in_force(self) -> str:
        """So that a verdict under a house rule does not pass for the usual one."""
        words = [
            f"Your own {name}." if name == self._GAME.component else f"{field_words(self._usual_rules, name, value)}."
            for name, value in changed(self.state.view().rules).items()
        ]
        return " ".join(["Playing with these options.", *words]) if words else ""

    def _verdict_note(self) -> str:
        if self._input.refusal:
            ways = (
                column(
                    paragraph(f"It is allowed if you play it another way. {way.effect}"),
                    row(button("Play it that way", "allow", way.option)),
                )
                for way, _ in self._ways_to_allow()
            )
            return column(self._input.refusal_note(), *ways, data_key="verdict", data_verdict=True)
        if not self._findings:
            return column(note("Make the move that you disagree about, or type it below."), data_key="verdict")
        steps = (tag("li", escape(finding.text)) for finding in self._findings)
        allowed = box("ol-note ol-good", tag("strong", "Allowed."), tag("ul", *steps))
        rulings = map(ruling_fold, dict.fromkeys(finding.ruling for finding in self._findings))
        return column(column(allowed, note(self._caveat()), data_verdict=True), *rulings, data_key="verdict")

    def _plays(self) -> list[Plays]:
        return list(self._GAME.module("findings", "views").plays(self.state))

    def _plays_list(self) -> str:
        groups = [
            tag(
                "div",
                tag("div", strong(title), escape(f": {how_many}")),
                group(title, *(button(move, "try", move) for move in examples)),
            )
            for title, _, examples, how_many in self._plays()
        ]
        return box(
            "ol-plays", *groups or [paragraph("Nothing: the game is over.")], data_arrows="list", data_verdict=True
        )
