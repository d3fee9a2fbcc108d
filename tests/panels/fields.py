"""Working a panel's fields, which must be on screen."""

from tests.panels.screen import Screen


def enter(panel, action, value):
    """Type, choose, tick or upload."""
    assert Screen(panel).controls(action), f"No field {action} in: {Screen(panel).text}"
    panel.press(action, value)
