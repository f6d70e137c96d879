"""rules.bin: the changes of offset in every IANA zone."""

import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import accumulate, pairwise
from zoneinfo import ZoneInfo

from .packing import Texts, column, container, varints
from .sources import package_file

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
END = int(datetime(2101, 1, 1, tzinfo=UTC).timestamp())
MONTH = 30 * 86400


def names() -> list[str]:
    """In the order of a search that ignores letter case."""
    return sorted(set(package_file("tzdata", "zones").read_text().split()) - {"Factory"}, key=str.lower)


def build() -> bytes:
    files = [package_file("tzdata", f"zoneinfo/{name}").read_bytes() for name in names()]
    coded = {file: varints(_history(file)) for file in dict.fromkeys(files)}
    starts = dict(zip(coded, accumulate(map(len, coded.values()), initial=0), strict=False))
    texts = Texts()
    return container(
        [
            texts.column(names()),
            column("u4", map(starts.__getitem__, files)),
            b"".join(coded.values()),
            bytes(texts.data),
        ]
    )


def _history(file: bytes) -> Iterator[int]:
    """The number of changes and the first offset; then for each change the seconds since the last, and its offset."""
    zone = ZoneInfo.from_file(BytesIO(file))

    def offset(second: int) -> int:
        local = (EPOCH + timedelta(seconds=second)).astimezone(zone)
        return round((local.utcoffset() or timedelta()) / timedelta(minutes=1))

    def change(before: int, after: int) -> int:
        while after - before > 1:
            middle = (before + after) // 2
            before, after = (middle, after) if offset(middle) == offset(before) else (before, middle)
        return after

    # After the listed changes a yearly rule takes over, which keeps every offset for several months.
    listed = _listed_changes(file) or [0]
    probes = [listed[0] - 1, *listed, *range(listed[-1] + MONTH, END, MONTH)]
    changes = [change(a, b) for a, b in pairwise(probes) if offset(a) != offset(b)]
    yield from (len(changes), offset(probes[0]))
    for last, second in pairwise([0, *changes]):
        yield from (second - last, offset(second))


def _listed_changes(file: bytes) -> list[int]:
    """The 64-bit times of a TZif file (RFC 8536), which follow a block of 32-bit ones."""
    universal, standard, leaps, times, types, letters = struct.unpack_from(">6L", file, 20)
    second_header = 44 + times * 5 + types * 6 + letters + leaps * 8 + standard + universal
    (count,) = struct.unpack_from(">L", file, second_header + 32)
    return list(struct.unpack_from(f">{count}q", file, second_header + 44))
