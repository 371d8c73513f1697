"""`check_python.py RELEASED TODAY` fails if griffe finds a break between the packages in these two folders."""

import sys
from collections.abc import Iterator

import griffe


def load(folder: str) -> griffe.Module:
    package = griffe.load("shutthebox", search_paths=[folder], allow_inspection=False, try_relative_path=False)
    assert isinstance(package, griffe.Module)
    return package


def promised(module: griffe.Module) -> Iterator[tuple[str, str]]:
    """Each name in an `__all__`, with its module."""
    yield from ((module.path, str(name)) for name in module.exports or [])
    for inner in module.members.values():
        if isinstance(inner, griffe.Module) and not inner.is_private:
            yield from promised(inner)


def breaks(released: griffe.Module, today: griffe.Module) -> Iterator[griffe.Breakage]:
    places = [f"{module}.{name}" for module, name in promised(released)]
    # A break is told where the object is defined, and that may have moved.
    for package in (released, today):
        found = (package.modules_collection.get_member(module).members.get(name) for module, name in promised(released))
        places += [member.canonical_path for member in found if member is not None]
    for it in griffe.find_breaking_changes(released, today):
        # Such an argument now goes by the others. The transcripts hold it to what it did.
        has_become_none = it.kind is griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT and it.new_value.default == "None"
        if not has_become_none and any(f"{it.obj.path}.".startswith(f"{place}.") for place in places):
            yield it


if __name__ == "__main__":
    sys.exit("\n".join(it.explain() for it in breaks(*map(load, sys.argv[1:]))) or None)
