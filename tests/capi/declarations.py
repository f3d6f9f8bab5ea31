"""Reads the declarations of the C interface."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = sorted((ROOT / "include" / "tactus" / "c").glob("*.h"))


def code_of(headers):
    return re.sub(r"/\*.*?\*/", "", "".join(header.read_text() for header in headers), flags=re.S)


def functions_in(headers):
    """By name: what each returns, and the types of its parameters."""
    functions = {}
    declaration = r"^TACTUS_(?:TRY|API) ([^(]+?)\s(\w+)\(([^)]*)\);"
    for returned, name, parameters in re.findall(declaration, code_of(headers), re.M):
        types = [" ".join(parameter.split()[:-1]) for parameter in parameters.split(",")]
        functions[name] = returned, [kind for kind in types if kind]
    return functions


def structs_in(headers):
    """By name: the names of its fields."""
    found = re.findall(r"typedef struct (\w+) \{(.*?)\}", code_of(headers), re.S)
    return {name: re.findall(r"(\w+)(?:\[\d+\])*[,;]", body) for name, body in found}


def constants_in(headers):
    return re.findall(r"TACTUS_\w+", " ".join(re.findall(r"enum \{(.*?)\}", code_of(headers), re.S)))
