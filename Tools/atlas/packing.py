"""The container that every data file uses: numbered sections of little-endian numbers or bytes."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np


def column(kind: str, values: Iterable[int]) -> bytes:
    """Numbers of one NumPy type, such as `u2`. One that does not fit is an error."""
    return bytes(np.array([int(value) for value in values], dtype="<" + kind).data)


def container(sections: Sequence[bytes]) -> bytes:
    """The offsets at which the sections start and the last one ends, then the sections."""
    return column("u4", accumulate(map(len, sections), initial=4 * (len(sections) + 1))) + b"".join(sections)


def varints(values: Iterable[int]) -> bytes:
    """Signed numbers, zigzag-coded, seven bits a byte."""
    out = bytearray()
    for value in values:
        rest = value * 2 if value >= 0 else -value * 2 - 1
        while rest > 127:
            out.append(rest & 127 | 128)
            rest >>= 7
        out.append(rest)
    return bytes(out)


class Texts:
    """Strings that end in a zero byte, each stored once and known by its offset."""

    def __init__(self) -> None:
        self.data = bytearray()
        self._offsets: dict[str, int] = {}

    def column(self, texts: Iterable[str]) -> bytes:
        return column("u4", map(self._offset, texts))

    def _offset(self, text: str) -> int:
        if text not in self._offsets:
            self._offsets[text] = len(self.data)
            self.data += text.encode() + b"\0"
        return self._offsets[text]
