"""Prints the declarations of the C++ headers in a folder, without bodies, private members and `detail`'s functions."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

NO_CODE = re.compile(r'//.*|^#.*|"(?:\\.|[^"])*"', re.MULTILINE)
SCOPE = re.compile(r"(template <.*> )?(namespace|class|struct|enum class) ")


def code_of(header: Path) -> str:
    """The source on one line, without comments, directives and strings."""
    return " ".join(NO_CODE.sub("", header.read_text(encoding="utf-8")).split())


def members(code: str) -> Iterator[tuple[str, str]]:
    """Each declaration of one scope, with what its braces hold."""
    start = opened = parentheses = braces = 0
    for at, character in enumerate(code):
        parentheses += (character == "(") - (character == ")")
        if parentheses > 0:
            continue
        if character == "{" and (braces := braces + 1) == 1:
            opened = at
        elif character == "}" and (braces := braces - 1) == 0:
            yield code[start:opened].strip(), code[opened + 1 : at]
            start = at + 1
        elif character == ";" and braces == 0:
            yield code[start:at].strip(), ""
            start = at + 1


def declarations(code: str, *, public: bool = True, scopes_only: bool = False) -> Iterator[str]:
    for member, body in members(code):
        head = re.sub(r"^(public|protected|private): ", "", member)
        public = public if head == member else member.startswith("public")
        scope = SCOPE.match(head) if body else None
        if not head or not public or (scopes_only and not scope):
            continue
        # A constructor's initialisers are part of its body.
        yield head if scope else re.sub(r"(\)|noexcept) : .*", r"\1", head)
        if scope and scope[2] == "enum class":
            yield from (f"    {value.strip()}" for value in body.split(",") if value.strip())
        elif scope:
            inner = declarations(body, public=scope[2] != "class", scopes_only=head == "namespace detail")
            yield from (f"    {line}" for line in inner)


if __name__ == "__main__":
    for header in sorted(Path(sys.argv[1]).glob("*.hpp")):
        print(f"// {header.name}", *declarations(code_of(header)), sep="\n")
