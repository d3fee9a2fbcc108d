"""The move-graph explorer in its shell. It loads networkx."""

from onelib.panels.oneup.explorer import GraphExplorerPanel
from onelib.widgets.shell import Shell


class GraphExplorer(GraphExplorerPanel, Shell): ...
