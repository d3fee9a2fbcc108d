from onelib.cli import main


def test_a_missing_npm_is_named_with_the_way_round_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "npm was not found" in (said := capsys.readouterr().err)
    assert "--pyodide" in said
    assert not (tmp_path / "site").exists()


def test_another_file_does_not_pass_for_pyodide(tmp_path, capsys):
    (other := tmp_path / "pyodide.tgz").write_bytes(b"something else")
    assert main(["site", str(tmp_path / "site"), "--pyodide", str(other)]) == 1
    assert "checksum differs" in capsys.readouterr().err


def test_someone_elses_page_is_not_written_over(tmp_path, capsys):
    (tmp_path / "index.html").write_bytes(b"mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "would be lost" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]
