"""What the subcommands of `onelib` do."""

__all__: list[str] = []
