"""USB readers at the far end of libusb's bulk endpoints, and their entries in a sysfs tree."""

import shutil
from collections import deque
from functools import reduce
from itertools import count
from operator import xor
from types import SimpleNamespace

import usb1

from tests.wire.pn532 import Antenna, Chip, Clock

RC_S380, ACR122U = (0x054C, 0x06C1), (0x072F, 0x2200)
ACK = bytes.fromhex("0000FF00FF00")


def list_in_sysfs(root, socket, kind, address, serial="", holder=""):
    folder = root / "sys/bus/usb/devices" / socket
    (folder / f"{socket}:1.0").mkdir(parents=True)
    facts = {"busnum": 1, "devnum": address, "idVendor": f"{kind[0]:04x}"}
    facts |= {"idProduct": f"{kind[1]:04x}", **({"serial": serial} if serial else {})}
    for name, value in facts.items():
        (folder / name).write_text(f"{value}\n")
    if holder:
        (root / "sys/bus/usb/drivers" / holder).mkdir(parents=True, exist_ok=True)
        (folder / f"{socket}:1.0/driver").symlink_to(f"../../../drivers/{holder}")


class Device:
    """Stands in for both usb1's device and its handle."""

    def __init__(self, serial=""):
        self.serial, self.tag = serial, None
        self.plugged = self.hung = self.claimed = self.field = False
        self.opened = 0
        self.garble = lambda frame: frame
        self._replies = deque()

    def __getattr__(self, name):
        facts = {"getBusNumber": 1, "getManufacturer": "Maker", "getProduct": "Reader"}
        return lambda: facts[name]

    def getDeviceAddress(self):
        return self.address

    def iterSettings(self):
        endpoints = [
            SimpleNamespace(
                getAddress=lambda address=address: address,
                getAttributes=lambda: usb1.TRANSFER_TYPE_BULK,
                getMaxPacketSize=lambda: 64,
            )
            for address in (0x81, 0x02)
        ]
        yield SimpleNamespace(iterEndpoints=lambda: endpoints)

    def open(self):
        self.opened += 1
        return self

    def claimInterface(self, number):
        if self.claimed:
            raise usb1.USBErrorBusy
        self.claimed = True

    def close(self):
        self.claimed = False

    def bulkWrite(self, endpoint, frame, timeout):
        self._check(timeout)
        if frame and not self.hung:
            self._replies += map(self.garble, self.answer(frame))

    def bulkRead(self, endpoint, size, timeout):
        self._check(timeout)
        if not self._replies:
            raise usb1.USBErrorTimeout
        return self._replies.popleft()

    def _check(self, timeout):
        assert 0 < timeout <= 1000, "to libusb, 0 is for ever"
        if not self.plugged:
            raise usb1.USBErrorNoDevice


class RcS380(Device):
    kind = RC_S380

    def answer(self, frame):
        if frame == ACK:
            return []
        code, data = frame[9], frame[10:-2]
        self.field = code == 0x04 or (self.field and code != 0x06)
        plain = b"\x11\x01" if code in (0x20, 0x22) else b"\x00"
        body = bytes([0xD7, code + 1]) + (self._radio(data[2:]) if code == 0x04 else plain)
        size = len(body).to_bytes(2, "little")
        sums = (bytes([-sum(part) & 255]) for part in (size, body))
        return [ACK, b"\x00\x00\xff\xff\xff" + size + next(sums) + body + next(sums) + b"\x00"]

    def _radio(self, sent):
        """ISO 14443-3: a request, then an anticollision and a select for each part of the UID."""
        if not self.tag:
            return b"\x80\x00\x00\x00"
        uid = bytes.fromhex(self.tag)
        parts = [b"\x88" + uid[at : at + 3] for at in range(0, len(uid) - 4, 3)] + [uid[-4:]]
        if sent == b"\x26":
            return bytes(5) + b"\x44\x00"
        part = parts[level := (sent[0] - 0x93) // 2]
        if sent[1] == 0x20:
            return bytes(5) + part + bytes([reduce(xor, part)])
        return bytes(5) + (b"\x04" if level < len(parts) - 1 else b"\x00")


class Acr122u(Device):
    """A PN532 behind CCID."""

    kind = ACR122U

    def __init__(self):
        super().__init__()
        self._chip = Chip(Antenna("pad"), lambda antenna: None)

    def answer(self, frame):
        apdu, antenna = frame[10:], self._chip.antenna
        antenna.tags = {self.tag: 0.0} if self.tag else {}
        if apdu.startswith(b"\xff\x00\x00\x00"):
            reply = bytes([0xD5, apdu[6] + 1]) + self._chip.run(apdu[6], apdu[7:], Clock())
            reply += b"\x90\x00"
        else:
            reply = b"ACR122U215" if apdu.startswith(b"\xff\x00\x48") else b"\x90\x00"
        self.field = antenna.on_since is not None
        return [b"\x80" + len(reply).to_bytes(4, "little") + bytes(5) + reply]


class Hub:
    def __init__(self, root, monkeypatch):
        self._root, self._devices, self._addresses = root, {}, count(2)
        monkeypatch.setattr("hw.plugs.ROOT", root)
        monkeypatch.setattr(usb1, "USBContext", lambda: self)

    def plug(self, socket, device):
        device.plugged, device.claimed, device.address = True, False, next(self._addresses)
        self._devices[socket] = device
        list_in_sysfs(self._root, socket, device.kind, device.address, device.serial)
        return device

    def unplug(self, socket):
        shutil.rmtree(self._root / "sys/bus/usb/devices" / socket)
        self._devices.pop(socket).plugged = False

    def getDeviceList(self, skip_on_error):
        return list(self._devices.values())

    def exit(self):
        pass
