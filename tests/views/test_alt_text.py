"""Every picture carries its description, so that an export can give it alt text."""

import io

from PIL import Image

from onelib.core.statistics import proportion
from onelib.views import svg
from onelib.views.charts import interval_chart, legend, new_chart
from onelib.views.display import svg_to_png


def description(png):
    Image.open(io.BytesIO(png)).verify()
    return Image.open(io.BytesIO(png)).info["Description"]


def test_a_drawing_keeps_its_label_as_a_png():
    label = 'Zoë plays "<b>" & wins 一'
    assert description(svg_to_png(svg.picture(9, 9, label, svg.picture(4, 4, "a part")))) == label


def test_a_chart_says_what_it_finds_and_plots():
    chart, axes = new_chart("Who wins?", "100 games", x="Round", y="Wins")
    axes.plot([1, 2], label="Red")
    legend(axes)
    assert description(chart.png()) == "Chart: Who wins? 100 games. Wins against Round. Red."
    share = proportion(30, 100)
    assert f"Zoë: {share.brief}" in description(interval_chart("Shares", "", {"Zoë": share}).png())
