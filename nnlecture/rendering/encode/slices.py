"""H.264 slices: the runs of 16x16 macroblocks that a frame is coded in.

A slice depends on no other slice of its frame, so it can be put anywhere by changing its header.
Bits are strings of "0" and "1" here. The headers are those that `band.X264_OPTIONS` lead to,
and the comments name their fields as section 7.3.3 of ITU-T H.264 does.
"""

import re
from typing import NamedTuple

from nnlecture.errors import LectureError

START_CODE = b"\0\0\1"
# The quantiser of what moves, and the finer one of what is coded whole, as a held picture is.
QUANTISER, INTRA_QUANTISER = 21, 18
FRAME_NUMBERS = 16  # a frame's number has four bits


class SliceHeader(NamedTuple):
    first_block: int
    age: int  # frames since the last keyframe; 0 makes this one a keyframe (an IDR picture)
    keyframe_number: int = 0
    intra: bool = False  # coded with no look at the frame before
    uniform: bool = False  # promises that the frame's other slices are of this kind, as x264 does

    def bits(self) -> str:
        keyframe = self.age == 0
        return "".join(
            [
                "01100101" if keyframe else "01000001",  # nal_ref_idc and nal_unit_type
                _golomb(self.first_block),  # first_mb_in_slice
                _golomb(2 * self.intra + 5 * self.uniform),  # slice_type
                _golomb(0),  # pic_parameter_set_id
                f"{self.age % FRAME_NUMBERS:04b}",  # frame_num
                _golomb(self.keyframe_number) if keyframe else "",  # idr_pic_id
                "" if self.intra else "00",  # no change to the list of references
                "00" if keyframe else "0",  # dec_ref_pic_marking
                _golomb(2 * (QUANTISER - INTRA_QUANTISER) * self.intra),  # slice_qp_delta, below 0
                _golomb(1),  # disable_deblocking_filter_idc
            ]
        )


def is_keyframe(packet: bytes) -> bool:
    return packet[len(START_CODE)] == 0b01100101


def unchanged(header: SliceHeader, blocks: int) -> bytes:
    """A slice that says "as before" of this many blocks."""
    bits = header.bits() + _golomb(blocks) + "1"
    return _unit(int(bits, 2), len(bits))


def moved(packet: bytes, old: SliceHeader, new: SliceHeader) -> bytes:
    """The packet's one slice, under a new header."""
    data = packet.rpartition(START_CODE)[2].replace(b"\0\0\3", b"\0\0")
    before, after = old.bits(), new.bits()
    rest = 8 * len(data) - len(before)
    body = int.from_bytes(data) ^ (int(before, 2) << rest)
    if body >> rest:
        raise LectureError(
            "This build of x264 writes slice headers that nnlecture does not know. "
            "Install the av package from its own wheel."
        )
    return _unit(int(after, 2) << rest | body, len(after) + rest)


def _golomb(number: int) -> str:
    digits = f"{number + 1:b}"
    return "0" * (len(digits) - 1) + digits


def _unit(bits: int, length: int) -> bytes:
    """As bytes, escaped so that nothing inside looks like a start code."""
    data = (bits << -length % 8).to_bytes((length + 7) // 8).rstrip(b"\0")
    return START_CODE + re.sub(b"\0\0(?=[\0-\3])", b"\0\0\3", data)
