"""Charts and pictures: pure functions from states and results. Each loads on first use."""

from typing import TYPE_CHECKING

from onelib.core.lazy import lazy_names

if TYPE_CHECKING:
    from onelib.views.charts import Chart, interval_chart
    from onelib.views.doubleup.sweep_chart import sweep_chart
    from onelib.views.doubleup_charts import (
        cards_drawn_chart,
        hand_size_chart,
        players_chart,
        seat_chart,
        stack_chart,
        turn_chart,
    )
    from onelib.views.fairness_charts import cures_chart, order_shares, rule_card, swap_chart, toss_chart
    from onelib.views.graph_charts import boards_chart, goals_chart, growth_chart, hole_chart, tree_chart
    from onelib.views.graph_svg import draw_move_graph
    from onelib.views.odds_charts import draw_hands, settling_chart, stuck_heat_map
    from onelib.views.oneup_charts import (
        distance_chart,
        ending_chart,
        hole_rates,
        holes_chart,
        rules_chart,
        seat_shares,
        seats_chart,
        setups_chart,
        within_reach,
    )
    from onelib.views.solution_charts import (
        best_placements_chart,
        first_placement_map,
        longest_setups,
        longest_setups_chart,
        setup_outcomes_chart,
    )
    from onelib.views.strategy_charts import dilemma_chart, fairness_chart, luck_chart, standings_chart, survival_chart
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "charts": ["Chart", "interval_chart"],
            "doubleup.sweep_chart": ["sweep_chart"],
            "doubleup_charts": [
                "cards_drawn_chart",
                "hand_size_chart",
                "players_chart",
                "seat_chart",
                "stack_chart",
                "turn_chart",
            ],
            "fairness_charts": ["cures_chart", "order_shares", "rule_card", "swap_chart", "toss_chart"],
            "graph_charts": ["boards_chart", "goals_chart", "growth_chart", "hole_chart", "tree_chart"],
            "graph_svg": ["draw_move_graph"],
            "odds_charts": ["draw_hands", "settling_chart", "stuck_heat_map"],
            "oneup_charts": [
                "distance_chart",
                "ending_chart",
                "hole_rates",
                "holes_chart",
                "rules_chart",
                "seat_shares",
                "seats_chart",
                "setups_chart",
                "within_reach",
            ],
            "solution_charts": [
                "best_placements_chart",
                "first_placement_map",
                "longest_setups",
                "longest_setups_chart",
                "setup_outcomes_chart",
            ],
            "strategy_charts": ["dilemma_chart", "fairness_chart", "luck_chart", "standings_chart", "survival_chart"],
        },
    )

__all__ = [
    "Chart",
    "best_placements_chart",
    "boards_chart",
    "cards_drawn_chart",
    "cures_chart",
    "dilemma_chart",
    "distance_chart",
    "draw_hands",
    "draw_move_graph",
    "ending_chart",
    "fairness_chart",
    "first_placement_map",
    "goals_chart",
    "growth_chart",
    "hand_size_chart",
    "hole_chart",
    "hole_rates",
    "holes_chart",
    "interval_chart",
    "longest_setups",
    "longest_setups_chart",
    "luck_chart",
    "order_shares",
    "players_chart",
    "rule_card",
    "rules_chart",
    "seat_chart",
    "seat_shares",
    "seats_chart",
    "settling_chart",
    "setup_outcomes_chart",
    "setups_chart",
    "stack_chart",
    "standings_chart",
    "stuck_heat_map",
    "survival_chart",
    "swap_chart",
    "sweep_chart",
    "toss_chart",
    "tree_chart",
    "turn_chart",
    "within_reach",
]
