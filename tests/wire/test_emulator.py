"""The emulator, held against two clients that are not ours."""

import os
import shutil
import subprocess
from contextlib import closing

import nfc.clf
import nfc.clf.pn532
import nfc.clf.transport
import pytest

from tests.wire.bank import EmulatedBank
from tests.wire.pn532 import Antenna, Chip, Clock

UID = "04A1B2C3D4E5F6"


@pytest.fixture
def bank():
    with closing(EmulatedBank(["A1"])) as bank:
        bank.antennas[0].tags[UID] = 0
        yield bank


def retried(attempt):
    """Both clients have fixed, short timeouts, which a loaded machine can miss."""
    return next(filter(None, (attempt() for _ in range(20))), None)


@pytest.mark.skipif(not shutil.which("nfc-list"), reason="needs the system package libnfc-bin")
def test_libnfc_reads_a_tag(bank):
    only_ours = {"LIBNFC_DEVICE": f"pn532_uart:{bank.port}", "LIBNFC_AUTO_SCAN": "false"}

    def listing():
        bank.chips[0].power_on()
        command = ["nfc-list", "-t", "1"]
        said = subprocess.run(command, env=os.environ | only_ours, capture_output=True, text=True)
        return "found" in said.stdout and " ".join(said.stdout.split())

    said = retried(listing)
    assert "1 ISO14443A passive target(s) found" in said
    assert "UID (NFCID1): 04 a1 b2 c3 d4 e5 f6" in said


def test_plain_nfcpy_reads_a_tag_at_the_fast_rate(bank):
    def sense():
        bank.chips[0].power_on()
        reader = nfc.ContactlessFrontend()
        with closing(nfc.clf.transport.TTY(bank.port)) as port:
            try:
                reader.device = nfc.clf.pn532.init(port)
            except OSError:
                return None
            return reader.sense(nfc.clf.RemoteTarget("106A"))

    assert retried(sense).sdd_res.hex().upper() == UID
    assert bank.chips[0].baud == 921600


@pytest.mark.parametrize(
    ("tags", "most", "retries", "field_on_for", "milliseconds"),
    [
        (0, 1, 0, None, 5.1 + 1.5),
        (0, 1, 1, None, 5.1 + 3.0),
        (1, 1, 0, None, 5.1 + 4.5),
        (1, 2, 0, None, 5.1 + 4.5 + 1.5),
        (2, 2, 0, None, 5.1 + 9.0),
        (0, 1, 0, 0.002, 3.1 + 1.5),
        (1, 1, 0, 0.009, 4.5),
    ],
)
def test_a_search_takes_the_modelled_time(tags, most, retries, field_on_for, milliseconds):
    antenna = Antenna("A1", {f"{number:014X}": 0 for number in range(tags)})
    chip, clock = Chip(antenna, lambda antenna: None), Clock()
    began, chip.retries = clock.now, retries
    if field_on_for:
        chip.field(began - field_on_for)
    assert chip.run(0x4A, bytes([most, 0]), clock)[0] == tags
    assert (clock.now - began) * 1000 == pytest.approx(milliseconds, abs=0.001)


def test_a_tag_that_has_just_landed_is_not_yet_powered():
    antenna = Antenna("A1", {UID: 10.0})
    assert (antenna.answering(10.004), antenna.answering(10.006)) == ([], [UID])
