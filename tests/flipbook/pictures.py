"""Writes the small PNG files that the tests of tiles read."""

import struct
import zlib
from pathlib import Path


def chunk(tag: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))


def write_strip(file: Path, frames: int, side: int = 4) -> None:
    """Square frames from top to bottom, each a shade of its own."""
    rows = [b"\0" + bytes([frame % 256, 90, 200]) * side for frame in range(frames) for _ in range(side)]
    header = struct.pack(">IIBBBBB", side, side * frames, 8, 2, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"".join(rows), 0)) + chunk(b"IEND", b"")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
