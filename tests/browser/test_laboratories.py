import re

from playwright.sync_api import expect


def test_a_slider_redraws_the_one_chart(lab):
    page = lab.open(["from onelib.widgets import PressureLab\nPressureLab(games=2_000, chart='seat')"])
    chart, slider = page.locator(".onelib img"), page.locator('.onelib input[data-action="players"]')
    expect(chart).to_have_attribute("alt", re.compile("2,000 games of 4 players"))
    first = chart.get_attribute("src")

    slider.focus()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(chart).to_have_attribute("alt", re.compile("2,000 games of 7 players"), timeout=60_000)
    expect(slider).to_have_value("7")
    expect(slider).to_be_focused()
    assert chart.get_attribute("src") != first
    assert chart.evaluate("picture => picture.decode().then(() => picture.naturalWidth)") > 0
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)
