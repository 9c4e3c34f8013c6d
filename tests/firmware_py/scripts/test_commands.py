"""`hexref replay` and `hexref rehearse`, on the cases and on bad input."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from firmware_py.cli import app
from tests.firmware_py.scenario import CASES

COMMANDS = {".game": "replay", ".table": "rehearse"}
SCRIPTS = sorted(path for path in CASES.glob("*/*") if path.suffix in COMMANDS)
HEADER = f"game bacteloids\ncards {CASES}/bacteloids/cards.csv\n"


def run(path, *flags):
    return CliRunner().invoke(app, [COMMANDS[path.suffix], str(path), *flags])


def write(tmp_path, text, name="match.game"):
    (tmp_path / name).write_text(text)
    return tmp_path / name


def contains(got, wanted):
    if isinstance(wanted, dict):
        return all(key in got and contains(got[key], each) for key, each in wanted.items())
    if isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(contains, got, wanted))
    return got == wanted


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_case(path):
    result, wanted = run(path, "--json"), json.loads(path.with_suffix(".json").read_text())
    assert contains(json.loads(result.stdout), wanted)
    assert result.exit_code == any(not ruling["ok"] for ruling in wanted.get("rulings", ()))


def test_a_table_script_always_prints_the_same_bytes(tmp_path):
    text = (CASES / "bacteloids/first-turns.table").read_text().split("cards.csv\n")[1]
    path = write(tmp_path, f"{HEADER}misread 0.2 seed 5\n{text}", "noisy.table")
    command = [sys.executable, "-c", "from firmware_py.cli import main; main()"]
    outputs = {
        subprocess.check_output(
            [*command, "rehearse", path, "--json"], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_a_ruling_is_printed_with_its_rule_and_basis(tmp_path):
    result = run(write(tmp_path, HEADER + "A summon anthrax A1"))
    assert result.stdout.splitlines() == [
        "   3  REFUSED: Bacillus anthracis needs 1 of A's cards on their own field, which has 0."
        " [summon-distribution, reading]",
        "Turn 1, A to play.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "match.game"
    path.write_text(
        "Game Badteloids\nFirst b\n\tb  SUMMON mumps b5 # é\n", encoding, newline="\r\n"
    )
    assert json.loads(run(path, "--json").stdout)["state"]["hexes"]["B5"]["card"] == "mumps"


def test_a_deck_list_limits_the_copies(tmp_path):
    write(tmp_path, "1 cold\n3 flu\n2 noro", "small.deck")
    lines = "option deck_size 6\ndeck A small.deck\nA summon cold A1\nA summon cold A2"
    result = json.loads(run(write(tmp_path, HEADER + lines), "--json").stdout)
    assert [ruling.get("rule") for ruling in result["rulings"]] == [None, "not-in-deck"]
    assert result["state"]["seats"]["A"]["deck"] == 1


@pytest.mark.parametrize(
    ("name", "text", "status", "message"),
    [
        ("a.game", "", 2, "names no game"),
        ("a.game", "game bacteloid", 2, "Did you mean 'bacteloids'?"),
        ("a.game", "game bacteloids\ncards gone.csv", 2, "gone.csv"),
        ("a.game", HEADER + "option treshold 3", 2, "Did you mean 'threshold'?"),
        ("a.game", HEADER + "option threshold many", 2, "threshold has a wrong value"),
        ("a.game", "game battlelords\noption target 40", 2, "Write 35 or 45 or 60."),
        ("a.game", HEADER + "first C", 2, "'C' is no seat"),
        ("a.game", HEADER + "seats 3", 2, "for 2 seats"),
        ("a.game", HEADER + "deck A small.deck", 1, "4 cards; it must have 32"),
        ("a.game", HEADER + "A end\nfirst B", 2, "Line 4: 'first' belongs to the header"),
        ("a.game", HEADER + "A sumon flu A1", 2, "Line 3: 'sumon' is no action. Did you"),
        ("a.game", HEADER + "A move A1 A11", 2, "Line 3: 'A11' is no hex"),
        ("a.game", HEADER + "A move A1", 2, "Write 'move HEX HEX'"),
        ("a.table", HEADER + "place a1 A1", 2, "Line 3: There is no tag 'a1'"),
        ("a.table", HEADER + "tag a1 A flue", 2, "Did you mean 'flu'?"),
        ("a.table", HEADER + "press A enter", 2, "'enter' is no button"),
        ("a.table", HEADER + "wait 1e9", 2, "Write a number from 0 to"),
        ("a.table", HEADER + "wait nan", 2, "Write a number from 0 to"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, name, text, status, message):
    write(tmp_path, "4 flu", "small.deck")
    result = run(write(tmp_path, text, name), "--json")
    assert (result.exit_code, message in json.loads(result.stdout)["error"]) == (status, True)
