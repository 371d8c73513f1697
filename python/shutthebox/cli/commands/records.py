"""List the best turns, or exchange them with another device or with the web page."""

import argparse
import json

import shutthebox as stb
from shutthebox._options import RULE_OPTIONS, Option
from shutthebox.cli.files import load, path_text, read_path, write_atomically
from shutthebox.cli.layout import Row, print_table, say
from shutthebox.cli.options import RULE_TABLES, flag_of
from shutthebox.cli.reading import InputError
from shutthebox.cli.records import change_records, merged, read_records
from shutthebox.cli.text import counted, open_text, tile_ranges

SUMMARY = "list, export and merge the best turns"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--merge", metavar="FILE", nargs="+", action="extend", help="keep the better of each record")
    parser.add_argument("--export", metavar="FILE", help="write them to a file; better records in it are kept")
    parser.add_argument("--json", action="store_true", help="print them as that file has them")


def run(arguments: argparse.Namespace) -> None:
    if arguments.export == "-":
        raise InputError("--export takes a file; to print the records, use --json")
    # Every file is read before any is written, so that a bad one changes nothing.
    given = [load(read_path(name), stb.Records.from_json) for name in arguments.merge or []]
    export = None if arguments.export is None else read_path(arguments.export)
    exported_before = read_records(export) if export else stb.Records()
    records, notes = read_records(), []
    if given:
        before, records = change_records(lambda held: merged(held, *given))
        notes.append(f"Merged: {counted(len(set(records) - set(before)), 'new record')}.")
    if export:
        exported = merged(records, exported_before)
        write_atomically(export, exported.to_json())
        notes.append(f"Exported {counted(len(exported), 'record')} to {path_text(export)}")
    if arguments.json:
        print(records.to_json())
        return
    _print_list(records)
    if notes:
        say("\n" + "\n".join(notes))


def _print_list(records: stb.Records) -> None:
    rows = [
        Row([f"{it.score:,}", open_text(it.rules, it.open) or "none", it.format, _rules_text(it.rules)])
        for it in records
    ]
    if rows:
        print_table(rows, "><<<", ["Best turn", "Left open", "Game", "Rules"])
    else:
        say("No records yet. Finish a turn of shutthebox play to set one.")


def _rules_text(rules: stb.Rules) -> str:
    """The nearest preset, and the options that change it into `rules`; or, for tables of one's own, a rules file."""

    def changes(name: str) -> list[Option]:
        preset = stb.Rules.preset(name)
        return [it for it in RULE_OPTIONS if getattr(rules, it.name) != getattr(preset, it.name)]

    within_reach = [name for name in stb.PRESETS if set(changes(name)).isdisjoint(RULE_TABLES)]
    if not within_reach:
        data = stb.to_data(rules)
        return json.dumps({option.name: data[option.name] for option in changes("classic")})
    nearest = min(within_reach, key=lambda name: len(changes(name)))
    return " ".join([nearest, *(_option_text(option, rules) for option in changes(nearest))])


def _option_text(option: Option, rules: stb.Rules) -> str:
    flag, value = flag_of(option), getattr(rules, option.name)
    if option.kind == "flag":
        return flag if value else flag.replace("--", "--no-")
    if option.kind == "tiles":
        value = [column[0] for column in rules.layout()]
    typed = tile_ranges(value).replace(" ", "") if isinstance(value, tuple | list) else value
    return f"{flag} {typed or 'none'}"
