"""What people click, as markup and actions. A panel needs no Jupyter: a host shows it.

Begin with base.py and markup.py. Most modules then serve one of three families:

    a game      game, turns, game_in_hand, seats, record_files
    a referee   referee, setup_form, ruling_cards, components
    a task      player, on which course, ladder and review are built, and saved_tasks

oneup/ and doubleup/ each supply a game, a referee, a move_input and a setup_form, and have panels of their own.
"""
