"""H.264 slices: the runs of 16x16 blocks that a frame is coded in (ITU-T H.264, section 7.3).

A slice depends on no other slice of its frame, so it can be put anywhere by changing its header.
Bits are strings of "0" and "1" here. The headers are those that `band.X264_OPTIONS` lead to.
"""

import re
from typing import NamedTuple

from nnlecture.errors import LectureError

START_CODE = b"\0\0\1"
FRAME_NUMBERS = 16  # a frame's number has four bits


class Header(NamedTuple):
    first_block: int
    age: int  # frames since the last keyframe; 0 makes this one a keyframe
    keyframes: int = 0  # how many came before; two in a row must differ in this
    intra: bool = False  # coded with no look at the frame before
    alone: bool = False  # no slice of the other kind shares the frame

    def bits(self) -> str:
        keyframe = self.age == 0
        return "".join(
            [
                "01100101" if keyframe else "01000001",  # the kind of unit
                _golomb(self.first_block),
                _golomb(2 * self.intra + 5 * self.alone),
                _golomb(0),  # the only set of picture parameters
                f"{self.age % FRAME_NUMBERS:04b}",
                _golomb(self.keyframes % 2) if keyframe else "",
                "" if self.intra else "00",  # the usual reference: the frame before
                "00" if keyframe else "0",  # which this frame then replaces
                _golomb(0),  # the usual quantiser
                _golomb(1),  # no deblocking, which would reach across slices
            ]
        )


def unchanged(header: Header, blocks: int) -> bytes:
    """A slice that says "as before" of this many blocks."""
    bits = header.bits() + _golomb(blocks) + "1"
    return _unit(int(bits, 2), len(bits))


def moved(packet: bytes, old: Header, new: Header) -> bytes:
    """The packet's one slice, under a new header."""
    data = packet.rpartition(START_CODE)[2].replace(b"\0\0\3", b"\0\0")
    before, after = old.bits(), new.bits()
    rest = 8 * len(data) - len(before)
    body = int.from_bytes(data) ^ (int(before, 2) << rest)
    if body >> rest:
        raise LectureError(
            "This build of x264 writes slice headers that nnlecture does not know. "
            "Install the version of av that constraints.txt names."
        )
    return _unit(int(after, 2) << rest | body, len(after) + rest)


def _golomb(number: int) -> str:
    digits = f"{number + 1:b}"
    return "0" * (len(digits) - 1) + digits


def _unit(bits: int, length: int) -> bytes:
    """As bytes, escaped so that nothing inside looks like a start code."""
    data = (bits << -length % 8).to_bytes((length + 7) // 8).rstrip(b"\0")
    return START_CODE + re.sub(b"\0\0(?=[\0-\3])", b"\0\0\3", data)
