from onelib import widgets


def test_a_widget_stays_under_its_cover_until_the_bet(capsys):
    bet = widgets.Predict("Which hole?", ["b1", "c1"])
    cover = bet.reveal(widgets.SetupExplorer())
    assert capsys.readouterr().out == "" and list(cover.outputs[0]["data"]) == ["text/html"]
    bet.press("bet", "0")
    assert "application/vnd.jupyter.widget-view+json" in cover.outputs[0]["data"]
