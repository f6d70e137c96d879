"""Invented photos: grey JPEG files with a camera's clock."""

import struct
from datetime import datetime, timedelta
from pathlib import Path


def _segment(marker: int, content: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, marker, len(content) + 2) + content


def grey(width: int, height: int) -> bytes:
    """Each Huffman table has one code of one bit, so that a block without detail is two zeros."""
    table = bytes([1] + [0] * 16)
    return (
        b"\xff\xd8"
        + _segment(0xDB, bytes([0] + [1] * 64))
        + _segment(0xC0, struct.pack(">BHHB", 8, height, width, 1) + b"\x01\x11\x00")
        + _segment(0xC4, b"\x00" + table + b"\x10" + table)
        + _segment(0xDA, b"\x01\x01\x00\x00\x3f\x00")
        + bytes(-(-width // 8) * -(-height // 8) // 4 + 1)
        + b"\xff\xd9"
    )


def taken(picture: bytes, clock: datetime, orientation: int = 1) -> bytes:
    """The JPEG with an EXIF block that holds a clock without an offset."""
    first = struct.pack(">H HHIHH HHII I", 2, 0x112, 3, 1, orientation, 0, 0x8769, 4, 1, 38, 0)
    exif = struct.pack(">H HHII I", 1, 0x9003, 2, 20, 56, 0) + f"{clock:%Y:%m:%d %H:%M:%S}\0".encode()
    return picture[:2] + _segment(0xE1, b"Exif\0\0MM\0*\0\0\0\x08" + first + exif) + picture[2:]


def written(folder: Path, count: int, start: datetime, span: timedelta) -> Path:
    """That many photos, evenly spread, in folders of a thousand."""
    picture = grey(1600, 1200)
    for number in range(count):
        path = folder / f"{number // 1000:03}/IMG_{number:06}.jpg"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(taken(picture, start + span * number / count))
    return folder
