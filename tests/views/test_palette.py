import io
from itertools import combinations, pairwise

import numpy as np
import pytest
from matplotlib.image import imread

from onelib.views import palette
from onelib.views.display import svg_to_png
from onelib.views.oneup.pictures import bearing_svg

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "typical": np.eye(3),
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
DISTINCT = 20  # in CIELAB, where about 2 is just noticeable


def linear(color):
    rgb = np.array(list(bytes.fromhex(color[1:]))) / 255 if isinstance(color, str) else color
    return np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)


def seen(color, eye):
    xyz = TO_XYZ @ np.clip(EYES[eye] @ linear(color), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def nearest_pair(colors, eye):
    return min(np.linalg.norm(seen(a, eye) - seen(b, eye)) for a, b in combinations(colors, 2))


def test_the_simulation_confuses_an_ordinary_red_and_green():
    assert (
        nearest_pair(["#d62728", "#2ca02c"], "deuteranopia")
        < DISTINCT
        < nearest_pair(["#d62728", "#2ca02c"], "typical")
    )


@pytest.mark.parametrize("eye", EYES)
def test_colours_stay_apart_for_red_green_colour_blindness(eye):
    assert nearest_pair(palette.BEARINGS.values(), eye) > DISTINCT
    assert nearest_pair(palette.CARDS.values(), eye) > DISTINCT
    assert nearest_pair([palette.GUIDE, palette.ALERT, palette.GOLD], eye) > DISTINCT
    assert nearest_pair(palette.SERIES[:5], eye) > DISTINCT
    assert all(light[0] > dark[0] + 10 for light, dark in pairwise(seen(color, eye) for color in palette.RAMP))


@pytest.mark.parametrize("eye", EYES)
def test_bearings_stay_apart_with_their_shading(eye):
    pictures = [imread(io.BytesIO(svg_to_png(bearing_svg(color, width=52)))) for color in palette.BEARINGS]
    assert nearest_pair([dots[dots[..., 3] == 1][:, :3].mean(axis=0) for dots in pictures], eye) > DISTINCT


@pytest.mark.parametrize("paint", [*palette.BEARINGS.values(), *palette.CARDS.values()])
def test_large_letters_can_be_read_on_every_paint(paint):
    dark, light = sorted(TO_XYZ[1] @ linear(color) for color in (paint, palette.ink_on(paint)))
    assert (light + 0.05) / (dark + 0.05) >= 3


def test_any_six_names_get_six_paints():
    paints = palette.card_colors(["ochre", "gray", "grey", "light-blue", "blue", "red"])
    assert len(set(paints.values())) == 6
    assert paints["red"] == palette.CARDS["red"]
    assert seen(paints["light-blue"], "typical")[0] > seen(paints["blue"], "typical")[0]


def test_the_ramp_runs_from_end_to_end():
    assert [palette.ramp(share) for share in (-1, 0, 0.5, 1, 2)] == [palette.RAMP[i] for i in (0, 0, 2, -1, -1)]
