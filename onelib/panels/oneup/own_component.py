"""Your own ONE UP board: picked by name, drawn or uploaded."""

from onelib import oneup
from onelib.core.words import counted, listing
from onelib.oneup.engine.layouts import MAX_DRAWING_BYTES, board_from_bytes
from onelib.panels.components import Component
from onelib.panels.markup import beside, button, group, paragraph, row, text_field, upload
from onelib.views.oneup.pictures import board_svg


class OwnComponent(Component):
    def show(self) -> None:
        self._drawing = "\n".join(self.rules.layout.rows)

    def do_drawing(self, typed: str) -> None:
        self._drawing = typed

    def do_draw(self, name: str) -> None:
        """Use the board of this name, or else the drawing."""
        self.use(lambda: self.read(name or self._drawing))

    def do_board_file(self, content: bytes) -> None:
        self.use(lambda: self.read(board_from_bytes(content)))

    def facts(self) -> str:
        board = self.rules.layout
        access = listing(sorted(board.names[hole] for hole in board.access))
        return (
            f"{'Our inferred board' if self.is_ours else 'Your board'} has {len(board.holes)} holes, "
            f"counting the access squares {access}, and {counted(len(board.lines), 'line')} of four."
        )

    def picture(self) -> str:
        return board_svg(oneup.start(self.rules), track=False)

    def render(self) -> str:
        draw = self.action("draw")
        named = (button(name, draw, name, aria_pressed=name == self.rules.board) for name in oneup.BOARDS)
        label = "Or draw it: . is a hole, * an access square, # no hole"
        return beside(
            board_svg(oneup.start(self.rules), track=False, width=min(54 * self.rules.layout.width + 44, 372)),
            paragraph(self.facts()),
            group("Named boards", *named),
            text_field(label, self.action("drawing"), self._drawing, rows=6),
            row(
                button("Use this drawing", draw),
                upload("Upload a drawing", self.action("board_file"), MAX_DRAWING_BYTES, ".txt"),
            ),
            self.note,
        )
