"""Working the game widgets in a page, by mouse or by keyboard."""

IMPORTS = "from onelib import doubleup, oneup\nfrom onelib.widgets import DoubleUpGame, OneUpGame"


def settle(page):
    """Wait until the kernel has answered everything that was sent."""
    page.wait_for_function("!document.querySelector('.onelib[data-busy]')")


def control(game, action, value):
    return game.locator(f'[data-action="{action}"][data-value="{value}"]')


def click(game, action, value=""):
    control(game, action, value).first.click()
    settle(game.page)


def key_in(game, action, value=""):
    """Reach a control with Tab and the arrow keys alone, and press Enter on it."""
    page, target = game.page, control(game, action, value).first
    for _ in range(60):
        key = target.evaluate(_NEXT_KEY)
        page.keyboard.press(key)
        if key == "Enter":
            return settle(page)
    raise AssertionError(f"The keyboard does not reach {action} {value}.")


_NEXT_KEY = """target => {
    const now = document.activeElement;
    if (now === target) return "Enter";
    const isAhead = now.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    const group = target.closest("[data-arrows]");
    if (!group?.contains(now)) return isAhead ? "Tab" : "Shift+Tab";
    const down = target.getBoundingClientRect().y - now.getBoundingClientRect().y;
    if (group.dataset.arrows !== "list" && Math.abs(down) > 5) return down > 0 ? "ArrowDown" : "ArrowUp";
    return isAhead ? "ArrowRight" : "ArrowLeft";
}"""
