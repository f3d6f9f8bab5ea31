"""Reads the declarations of the C interface, with their comments.

It knows only the C that those headers use, and stops at anything else, so that nothing is left out silently.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

COMMENT = r"/\*(?:(?!\*/).)*\*/"

# A comment that ends a line is about what is before it. Any other is about what comes next.
TOKEN = re.compile(
    rf"""\s*(?:(?P<comment>{COMMENT})
    | (?P<directive>\#[^\n]*)
    | (?P<statement>(?:[^;{{]|\{{[^}}]*\}})*;)(?:[ ]*(?P<trailing>{COMMENT}))?)""",
    re.DOTALL | re.VERBOSE,
)
ENUMERATOR = re.compile(
    rf"\s*(?P<leading>{COMMENT})?\s*(?P<name>\w+)(?: = (?P<value>-?\d+))?,?(?:[ ]*(?P<trailing>{COMMENT}))?", re.DOTALL
)


class HeaderError(Exception):
    pass


@dataclass
class Variable:
    """A field or a parameter. Its type has no const, and ends with a star for each level of pointer."""

    type: str
    name: str
    dimensions: list[int]
    comment: str = ""


@dataclass
class Declaration:
    name: str
    comment: str

    # The header, and the heading within it.
    place: str


@dataclass
class Constant(Declaration):
    value: str


@dataclass
class Struct(Declaration):
    """A handle has no fields."""

    fields: list[Variable]


@dataclass
class Function(Declaration):
    result: str
    parameters: list[Variable]


@dataclass
class Interface:
    aliases: dict[str, str] = field(default_factory=dict)
    constants: list[Constant] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    callbacks: list[Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def text_of(comment: str | None) -> str:
    return " ".join(re.sub(r"^/\*|\*/$|^ *\*", "", comment or "", flags=re.MULTILINE).split())


def plain_type(text: str) -> str:
    return re.sub(r"\bconst\b|\s", "", text)


def split(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Matches one piece after another, through all of the text."""
    pieces, position = [], 0
    while text[position:].strip():
        piece = pattern.match(text, position)
        if not piece:
            raise HeaderError(f"cannot read {text[position:].strip()[:60]!r}")
        pieces.append(piece)
        position = piece.end()
    return pieces


def read_variables(text: str, comment: str = "") -> list[Variable]:
    """Reads one declaration, such as "float low[3], high[3]"."""
    declarator = r"\w+(?:\[\d+\])*"
    match = re.fullmatch(rf"((?:const )?\w+(?:\*| const)*) ({declarator}(?:, {declarator})*)", " ".join(text.split()))
    if not match or ("*" in match[1] and "," in match[2]):
        raise HeaderError(f"cannot read {text!r}")
    variables = []
    for name, *dimensions in (re.findall(r"\w+", one) for one in match[2].split(", ")):
        variables.append(Variable(plain_type(match[1]), name, [int(size) for size in dimensions], comment))
    return variables


def read_parameters(text: str) -> list[Variable]:
    return [] if text == "void" else [read_variables(one)[0] for one in text.split(",")]


def read_fields(body: str) -> list[Variable]:
    fields, comment = [], ""
    for token in split(TOKEN, body):
        if token["comment"]:
            comment = text_of(token["comment"])
        else:
            fields += read_variables(token[0].split(";")[0], comment or text_of(token["trailing"]))
            comment = ""
    return fields


def read_enumerators(body: str, comment: str, place: str) -> list[Constant]:
    constants, value = [], -1
    for one in split(ENUMERATOR, body):
        value = int(one["value"]) if one["value"] else value + 1
        own_comment = text_of(one["leading"] or one["trailing"])
        constants.append(Constant(one["name"], f"{own_comment}\n{comment}".strip(), place, str(value)))
    return constants


def read_statement(text: str, comment: str, place: str, interface: Interface) -> None:
    line = " ".join(text.split())
    if match := re.fullmatch(r"enum \{(.*)\};", text, re.DOTALL):
        interface.constants += read_enumerators(match[1], comment, place)
    elif match := re.fullmatch(r"typedef struct (\w+) (?:\{(.*)\} )?\1;", text, re.DOTALL):
        interface.structs.append(Struct(match[1], comment, place, read_fields(match[2] or "")))
    elif match := re.fullmatch(r"typedef (\w+) (\w+);", line):
        interface.aliases[match[2]] = match[1]
    elif match := re.fullmatch(r"typedef (.+) \(\*(\w+)\)\((.*)\);", line):
        interface.callbacks.append(Function(match[2], comment, place, plain_type(match[1]), read_parameters(match[3])))
    elif match := re.fullmatch(r"TACTUS_(?:API|TRY) (.+) (\w+)\((.*)\);", line):
        interface.functions.append(Function(match[2], comment, place, plain_type(match[1]), read_parameters(match[3])))
    else:
        raise HeaderError(f"cannot read {line!r}")


def read_header(text: str, name: str, interface: Interface) -> None:
    comment, place = "", name
    for token in split(TOKEN, text):
        if token["statement"]:
            read_statement(token["statement"], comment or text_of(token["trailing"]), place, interface)
        elif match := re.fullmatch(r"#define (?!TACTUS_(?:API|TRY|VISIBLE) )(\w+) (.+)", token["directive"] or ""):
            interface.constants.append(Constant(match[1], comment, place, match[2]))
        comment = text_of(token["comment"])
        if heading := re.fullmatch(r"---- (.*) ----", comment):
            comment, place = "", f"{name}: {heading[1]}"


def read_interface(include: Path) -> Interface:
    """Reads the headers that tactus.h includes, and those that they do."""
    interface = Interface()
    names = ["tactus/tactus.h"]
    for name in names:
        text = (include / name).read_text(encoding="utf-8")
        names += [other for other in re.findall(r'#include "(.*)"', text) if other not in names]
        try:
            read_header(text, name, interface)
        except HeaderError as error:
            raise HeaderError(f"{name}: {error}") from error
    return interface
