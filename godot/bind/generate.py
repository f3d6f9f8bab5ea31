"""Writes typed C++ for the engine calls that the extension uses.

Usage: generate.py EXTENSION_API_JSON ENGINE_CALLS_TXT OUTPUT_FOLDER
"""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SCALARS = {"bool": "bool", "int": "std::int64_t", "float": "double"}

# The types of the properties that are written with no Variant in between.
PLAIN_TYPES = set(SCALARS) | {
    "Color", "Quaternion", "Rect2", "Rect2i", "Transform2D", "Transform3D",
    "Vector2", "Vector2i", "Vector3", "Vector3i", "Vector4",
}


def read_wanted(path: Path) -> dict[str, list[str]]:
    wanted: dict[str, list[str]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            owner, members = line.split(":")
            wanted.setdefault(owner, []).extend(members.split())
    return wanted


def find(items: list[Json], name: str, owner: str) -> Json:
    for item in items:
        if item["name"] == name:
            return item
    sys.exit(f"This Godot has no {owner}.{name}. The extension needs 4.2 or later.")


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])", "_", name).lower()


def variant_type(name: str) -> str:
    return f"GDEXTENSION_VARIANT_TYPE_{snake_case(name).upper()}"


class Generator:
    def __init__(self, api: Json, wanted: dict[str, list[str]]) -> None:
        self.api = api
        self.classes: dict[str, Json] = {item["name"]: item for item in api["classes"]}
        self.wanted = wanted
        self.wrapped = [name for name in wanted if name in self.classes]

    def lineage(self, name: str) -> list[str]:
        parent = self.classes[name].get("inherits")
        return [name] + (self.lineage(parent) if parent else [])

    def cpp_type(self, name: str) -> str:
        if name.startswith(("enum::", "bitfield::")):
            owner, _, enum = name.split("::")[1].rpartition(".")
            return f"{owner}::{enum}" if enum in self.wanted.get(owner, []) else SCALARS["int"]
        if name.startswith("typedarray::"):
            return "Array"
        if name in self.classes:
            return next(base for base in self.lineage(name) if base in self.wrapped)
        return SCALARS.get(name, name)

    def method(self, owner: str, member: str) -> tuple[str, str]:
        """Returns its declaration and its definition."""
        name, _, count = member.partition("/")
        method = find(self.classes[owner]["methods"], name, owner)
        arguments: list[Json] = method.get("arguments", [])
        result = method.get("return_value", {}).get("type", "void")

        # A signature that has changed has other hashes in older engines, but the same name.
        by_name = "hash_compatibility" in method or result in self.classes
        if count:
            arguments = arguments[: int(count)]
        elif by_name:
            arguments = [argument for argument in arguments if "default_value" not in argument]

        names = [f"{argument['name']}_" for argument in arguments]
        parameters = [
            f"const {self.cpp_type(argument['type'])}& {argument['name']}_" for argument in arguments
        ]
        template = ""
        if method["is_vararg"]:
            template = "template <typename... More> "
            parameters.append("const More&... more")
            names.append("more...")

        returned = "Variant" if method["is_vararg"] else self.cpp_type(result)
        if by_name:
            listed = ", ".join(["name"] + names)
            body = f'static const ConstantName name("{name}"); '
            body += f"call({listed});" if result == "void" else f"return call({listed}).template as<{returned}>();"
        else:
            listed = ", ".join(["nullptr" if method["is_static"] else "require()"] + names)
            body = f'static const MethodBind bind("{owner}", "{name}", {method["hash"]}); '
            call = "call_with_variants" if method["is_vararg"] else f"call<{returned}>"
            body += f"return bind.{call}({listed});"

        signature = f"{name}({', '.join(parameters)}){'' if method['is_static'] else ' const'}"
        static = "static " if method["is_static"] else ""
        return (
            f"  {template}{static}{returned} {signature};",
            f"{template}inline {returned} {owner}::{signature} {{ {body} }}",
        )

    def enum(self, owner: str, name: str) -> str:
        values: list[Json] = find(self.classes[owner]["enums"], name, owner)["values"]
        prefix = os.path.commonprefix([value["name"] for value in values]).rfind("_") + 1
        listed = ", ".join(f"{value['name'][prefix:].lower()} = {value['value']}" for value in values)
        return f"  enum class {name} : std::int64_t {{ {listed} }};"

    def class_header(self) -> list[str]:
        singletons = {singleton["type"] for singleton in self.api["singletons"]}
        lines = [f"class {name};" for name in self.wrapped]
        definitions: list[str] = []
        for name in self.wrapped:
            base = next((base for base in self.lineage(name)[1:] if base in self.wrapped), "Handle")
            lines += [f"class {name} : public {base} {{", " public:", f"  using {base}::{base};"]
            lines.append(f'  static constexpr const char* class_name = "{name}";')
            if name in singletons:
                find_once = "static void* const found = find_singleton(class_name);"
                lines.append(f"  static {name} singleton() {{ {find_once} return {name}(found); }}")
            for member in self.wanted[name]:
                if member.isupper():
                    value = find(self.classes[name]["constants"], member, name)["value"]
                    lines.append(f"  static constexpr int {member.lower()} = {value};")
                elif member[0].isupper():
                    lines.append(self.enum(name, member))
                else:
                    declaration, definition = self.method(name, member)
                    lines.append(declaration)
                    definitions.append(definition)
            lines.append("};")
        return lines + definitions

    def builtin_header(self) -> list[str]:
        lines = []
        for builtin in self.api["builtin_classes"]:
            owner = builtin["name"]
            for name in self.wanted.get(owner, []):
                method_hash = find(builtin["methods"], name, owner)["hash"]
                lines.append(
                    f"inline constexpr Function {snake_case(owner)}_{name}"
                    f'{{{variant_type(owner)}, "{name}", {method_hash}}};'
                )
        for name in self.wanted["utility"]:
            function_hash = find(self.api["utility_functions"], name, "utility")["hash"]
            lines.append(f'inline constexpr Function {name}{{{{}}, "{name}", {function_hash}}};')
        return lines

    def accessors(self, owner: str, item: Json) -> str | None:
        """A row for a property whose setter takes just its value, and has never changed."""
        methods = {method["name"]: method for method in self.classes[owner].get("methods", [])}
        setter, getter = methods.get(item.get("setter")), methods.get(item.get("getter"))
        if not setter or not getter or "index" in item or item["type"] not in PLAIN_TYPES:
            return None
        taken = [argument["type"] for argument in setter.get("arguments", [])]
        given = [getter.get("return_value", {}).get("type")]
        is_simple = "return_value" not in setter and "arguments" not in getter
        has_changed = "hash_compatibility" in setter or "hash_compatibility" in getter
        if taken != [item["type"]] or given != taken or not is_simple or has_changed:
            return None
        return (
            f'{{"{owner}", "{item["name"]}", {variant_type(item["type"])}, '
            f'"{setter["name"]}", {setter["hash"]}, "{getter["name"]}", {getter["hash"]}}},'
        )

    def property_rows(self) -> list[str]:
        rows = []
        for owner in sorted(self.classes):
            if {"Node", "Resource"} & set(self.lineage(owner)):
                for item in self.classes[owner].get("properties", []):
                    if row := self.accessors(owner, item):
                        rows.append(row)
        return rows


def main() -> None:
    api = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    if api["header"].get("precision", "single") != "single":
        sys.exit("The extension needs a single-precision build of Godot.")
    generator = Generator(api, read_wanted(Path(sys.argv[2])))
    outputs = {
        "engine_classes.inl": generator.class_header(),
        "engine_functions.inl": generator.builtin_header(),
        "engine_properties.inl": generator.property_rows(),
    }
    for name, lines in outputs.items():
        text = "\n".join(["// Written by generate.py.", *lines, ""])
        (Path(sys.argv[3]) / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
