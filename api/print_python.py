"""Prints the public names and signatures of the Python package, given the folder that holds it.

A module is public if it has `__all__` and no underscore starts its name. The source is read, not imported, so that no
framework need be installed.
"""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = "shutthebox"


def is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__")


def name_of(node: ast.AST) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
    return None


@cache
def parse(file: Path) -> ast.Module:
    return ast.parse(file.read_text(encoding="utf-8"), file)


def find(root: Path, file: Path, name: str) -> tuple[Path, list[ast.stmt]]:
    """Follows imports within the package to the definitions of a name. Overloads make several."""
    if found := [node for node in parse(file).body if name_of(node) == name]:
        return file, found
    for node in ast.walk(parse(file)):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.split(".")[0] == PACKAGE:
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    stem = root.joinpath(*node.module.split("."))
                    files = stem.with_suffix(".pyi"), stem.with_suffix(".py"), stem / "__init__.py"
                    return find(root, next(filter(Path.is_file, files)), alias.name)
    sys.exit(f"error: {file} neither defines {name} nor imports it from the package")


def attributes(definition: ast.ClassDef) -> list[str]:
    """The public attributes that methods set on `self`."""
    names = set()
    for node in ast.walk(definition):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()) if is_public(name):
                names.add(name)
    return sorted(names)


def outline(node: ast.stmt) -> Iterator[str]:
    """The lines of a definition, without bodies, docstrings or private members."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield ast.unparse(node)
        return
    yield from (f"@{ast.unparse(decorator)}" for decorator in node.decorator_list)
    if isinstance(node, ast.FunctionDef):
        yield f"def {node.name}({ast.unparse(node.args)})" + (
            f" -> {ast.unparse(node.returns)}" if node.returns else ""
        )
        return
    yield f"class {node.name}({', '.join(map(ast.unparse, [*node.bases, *node.keywords]))})"
    for member in node.body:
        if (name := name_of(member)) and is_public(name):
            yield from (f"    {line}" for line in outline(member))
    yield from (f"    self.{name}" for name in attributes(node))


def private_names(lines: list[str]) -> list[str]:
    """The private bases and aliases that signatures mention, which are part of the interface too."""
    words = "".join(c if c.isalnum() or c in "_." else " " for c in " ".join(lines)).split()
    return [word for word in words if word.startswith("_") and word[1:2].isupper() and "." not in word]


def report(root: Path) -> Iterator[str]:
    private: dict[tuple[str, Path], list[str]] = {}

    def describe(file: Path, name: str) -> list[str]:
        home, definitions = find(root, file, name)
        lines = [line for node in definitions for line in outline(node)]
        for mentioned in private_names(lines):
            key = mentioned, find(root, home, mentioned)[0]
            if key not in private:
                private[key] = []
                private[key] = describe(home, mentioned)
        return lines

    for file in sorted((root / PACKAGE).rglob("*.py")):
        parts = [part for part in file.relative_to(root).with_suffix("").parts if part != "__init__"]
        for node in parse(file).body:
            if (
                isinstance(node, ast.Assign | ast.AnnAssign)
                and name_of(node) == "__all__"
                and all(map(is_public, parts))
            ):
                for name in sorted(ast.literal_eval(node.value or "[]")):
                    yield from (f"# {'.'.join(parts)}.{name}", *describe(file, name), "")
    yield "# Private names that the signatures above mention"
    for key in sorted(private):
        yield from private[key]


if __name__ == "__main__":
    print("\n".join(report(Path(sys.argv[1]))))
