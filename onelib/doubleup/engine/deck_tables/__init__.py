"""Reading a deck from a spreadsheet that a person made: its headers, then its rows, then the names in them."""

__all__: list[str] = []
