"""Writes small files that ask for a great deal."""

import base64
import ctypes
import json
import struct
import zlib

XXHASH = ctypes.CDLL("libxxhash.so.0")
XXHASH.XXH3_64bits.restype = ctypes.c_uint64
XXHASH.XXH3_64bits.argtypes = [ctypes.c_char_p, ctypes.c_size_t]


def gltf(numbers=(), **members):
    """The numbers go into buffer view 0, as floats."""
    data = struct.pack(f"<{len(numbers) + 1}f", *numbers, 0)
    return json.dumps({
        "asset": {"version": "2.0"},
        "nodes": [{}],
        "buffers": [
            {"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        **members,
    })


def floats(kind, count, first=None):
    """An accessor. With no place in the buffer, it is all zeros."""
    place = {} if first is None else {"bufferView": 0, "byteOffset": 4 * first}
    return {"componentType": 5126, "type": kind, "count": count, **place}


def animated_gltf(times, joints=1, clips=1, values=(), path="translation", interpolation="LINEAR",
                  **members):
    """Each clip moves the first joint, by the values or else by nothing."""
    kind, width = ("VEC4", 4) if path == "rotation" else ("VEC3", 3)
    output = floats(kind, len(values) // width, len(times)) if values else floats(kind, len(times))
    clip = {"samplers": [{"input": 0, "output": 1, "interpolation": interpolation}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": path}}]}
    return gltf([*times, *values], **{
        "nodes": [{}] * joints,
        "accessors": [floats("SCALAR", len(times), 0), output],
        "animations": [clip] * clips,
        **members,
    })


def drawn_gltf(seconds, triangles):
    """A mesh whose vertices all differ, with a clip of that length."""
    corners = [number for x in range(triangles) for number in (x, 0, 0, x, 1, 0, x, 0, 1)]
    return gltf(
        [0, seconds, 0, 0, 0, 1, 1, 1, *corners],
        nodes=[{"mesh": 0}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 2}}]}],
        accessors=[floats("SCALAR", 2, 0), floats("VEC3", 2, 2), floats("VEC3", 3 * triangles, 8)],
        animations=[{"samplers": [{"input": 0, "output": 1}],
                     "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])


def png(width, height, has_pixels=True):
    """Black, at a bit for each pixel, so that it unpacks to about 30,000 times its size."""
    def chunk(tag, data):
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    rows = bytes((1 + (width + 7) // 8) * height if has_pixels else 1)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def u32(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


def name(text):
    return u32(len(text)) + text.encode()


def pack(*sections, tick_rate=60, rig=b"\0" + u32(0, 0)):
    """As docs/pack-format.md has it, with right checksums. A section is a tag and its contents."""
    def checksum(data):
        return struct.pack("<Q", XXHASH.XXH3_64bits(data, len(data)))

    sections = [(b"TICK", u32(tick_rate)), (b"RIG ", rig), *sections]
    table = b"\x89TACTUS\n" + u32(1, len(sections)) + b"".join(
        tag + struct.pack("<IQ", tag not in (b"SKIN", b"CRWD", b"FLIP"), len(data)) + checksum(data)
        for tag, data in sections)
    return table + checksum(table) + b"".join(data for _, data in sections)


def clip_section(clip="a", ticks=1):
    """Of one frame, for a rig with no joints."""
    return b"CLIP", name(clip) + struct.pack("<qIq", ticks << 16, 1, 0) + u32(0, 0, 0)
