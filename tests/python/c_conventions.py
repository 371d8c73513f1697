"""Writes a C program that holds every function of shutthebox.h to the conventions at its top.

The calls are made from the header, so none is missed: a parameter that is not understood here is an error. Each bad
call differs in one argument from a call that must succeed. The names used are those of tests/c/conventions.h.
"""

import re

# The enum of each parameter that takes one, or the lowest number that it refuses.
ENUMS = {"kind": "format_kind", "level": "level", "named": "named", "preset": "preset", "rule": "rule"}
ENUMS |= {"option": "format_option", "sight": "sight", "objective": 2, "status": 14}
TEXTS = {"json": "game_json", "key": '"name"', "name": '"classic"', "value": '"text"'}
TEXTS |= {"message": '"why"', "reason": '"no_such_tile"', "details": r'"{\"tile\":10}"'}
LISTS = ("boxes", "finished", "knocked_out", "scores", "strategies", "totals")
POINTERS = {"choose": "choose_first", "weigh": "weigh_evenly", "payoff": "pay_unless_shut", "progress": "go_on"}
POINTERS |= {"user": "&needed", "seed": "&seed", "numbers": "numbers"} | {name: name for name in LISTS}
POINTERS |= {name: name for name in ("actions", "answers", "choices", "points")}
VALUES = dict.fromkeys(("index", "place", "player", "seat", "seed", "skip", "start", "target", "value", *ENUMS), "0")
VALUES |= dict.fromkeys(("dice", "games", "length", "players", "round", "rounds", "seats", "threads", "tile"), "2")
VALUES |= {"open": "SHUTBOX_TILES_UP_TO(6)", "tiles": "SHUTBOX_TILE(3)", "roll": "three", "capacity": "ROOM"}
VALUES |= {"faces": "faces", "action": "action", "shut_wins": "true", "mistakes": "3", "reach": "true"}
VALUES |= {"skill": "0.5", "keep": "true"}
# The structs that are passed whole, by their type.
STRUCTS = {"choice": "choices[0]", "outcome": "outcome", "record": "record", "roll": "roll"}
# Where the usual argument would be refused, or give an empty list.
SPECIAL = {
    "action_from_json": {"json": r'"{\"kind\":\"roll\",\"dice\":2}"'},
    "bot_with_skill": {"bot": "expert"},
    "error_to_json": {"status": "SHUTBOX_INVALID_TILES"},
    "evaluation_to_json": {"capacity": "out_bytes"},
    "format_from_json": {"json": r'"{\"kind\":\"duel\"}"'},
    "format_handicap": {"format": "with_handicap"},
    "game_roll": {"game": "new_game"},
    "game_roll_faces": {"game": "new_game"},
    "game_undo": {"game": "moved_game"},
    "game_sheet": {"game": "ended_game"},
    "match_simulation_add": {"other": "later_matches"},
    "match_simulation_from_json": {"json": "matches_json"},
    "position_apply": {"faces": "no_faces"},
    "position_from_json": {"json": "position_json"},
    "position_roll": {"position": "new_position"},
    "position_dice_options": {"position": "new_position"},
    "position_winners": {"position": "ended_position"},
    "records_from_json": {"json": "records_json"},
    "review_to_json": {"capacity": "out_bytes"},
    "rules_answers": {"rules": "own_rules"},
    "rules_from_json": {"json": '"{}"'},
    "rules_options_set_list": {"rule": "SHUTBOX_RULE_ONE_DIE_AFTER"},
    "rules_points": {"rules": "own_rules"},
    "simulation_add": {"other": "later_simulation"},
    "simulation_from_json": {"json": "simulation_json"},
    "strategy_named": {"strategy": "callback"},
}
# Where the header says that NULL is fine, beyond its conventions.
OPTIONAL = {
    ("advisor_shares", "position"),
    ("evaluate", "options"),
    ("game_meta_set", "value"),
    ("match_solver_shares", "position"),
    ("match_solver_value", "position"),
    ("position_new", "options"),
    ("review_new", "solver"),
    ("rules_new", "options"),
    ("work_set_progress", "progress"),
}
DAMAGED = {"game_from_json": "INVALID_SAVE", "records_from_json": "INVALID_SAVE", "rules_from_json": "INVALID_RULES"}
DAMAGED |= {"format_from_json": "INVALID_FORMAT", "position_from_json": "INVALID_POSITION"}
FIRST_NAMED = ("preset", "scoring", "one_die", "move_rule", "format_kind", "phase", "level", "rule", "format_option")
PREFIXES = {"move_rule": "moves", "format_kind": "format"}


def functions(header):
    """The parameters of each function, as {name: type}, by its name without the prefix."""
    declared = re.findall(r"^\w+ shutbox_(\w+)\(([^)]*)\);", header, re.MULTILINE)
    split = re.compile(r"\s*([^,]*?) ?(\w+)(?:,|$)")
    return {function: {name: kind for kind, name in split.findall(listed)} for function, listed in declared}


def classify(name, kind, handles):
    """The role of a parameter, and a good argument for it."""
    handle = re.fullmatch(r"(?:const )?shutbox_(\w+) \*", kind)
    if handle and handle[1] in handles:
        return "pointer", handle[1]
    if kind == "const char *":
        return "text", TEXTS[name]
    if kind == "size_t *" and name == "count":
        return "pointer", "&count"
    if kind.endswith("**") or (kind.endswith("*") and not kind.startswith(("const", "void"))):
        return "output", "out"
    if kind.endswith("*") or name in ("choose", "weigh", "payoff", "progress"):
        return "pointer", POINTERS[name]
    return "value", STRUCTS.get(kind.removeprefix("shutbox_")) or VALUES[name]


def is_optional(function, name, kind):
    is_option = name in ("format", "work", "seed") and kind.startswith("const") and not function.startswith("format_")
    return is_option or name == "user" or (function, name) in OPTIONAL


def calls(function, parameters, handles, header):
    if function.endswith("_free"):
        yield f"shutbox_{function}(NULL);"
        return
    classes = {name: classify(name, kind, handles) for name, kind in parameters.items()}
    good = {name: argument for name, (_, argument) in classes.items()} | SPECIAL.get(function, {})
    output = next((name for name, (role, _) in classes.items() if role == "output"), None)
    made = re.fullmatch(r"(shutbox_\w+) \*\*", parameters.get(output, ""))

    def expect(status, changes):
        line = f"EXPECT(SHUTBOX_{status}, shutbox_{function}({', '.join((good | changes).values())}));"
        return f"{line} {made[1]}_free(*({made[0]})out);" if made and status == "OK" else line

    yield expect("OK", {})
    if "capacity" in parameters:
        yield "needed = count; CHECK(needed > 0);"
        yield expect("BUFFER_TOO_SMALL", {output: "NULL", "capacity": "0"})
        yield expect("BUFFER_TOO_SMALL", {"capacity": "0"})
        yield expect("BUFFER_TOO_SMALL", {"capacity": "needed - 1"})
        yield expect("OK", {"capacity": "needed"})
        yield f"CHECK(count == needed && untouched_from(needed * sizeof({parameters[output][:-1]})));"
        if parameters[output] == "char *":
            yield "CHECK(strlen(out) + 1 == needed);"
    elif output:
        yield f"CHECK(!untouched_from(0) && untouched_from(sizeof({parameters[output][:-1]})));"

    for name, (role, _) in classes.items():
        if role != "value":
            yield expect("OK" if is_optional(function, name, parameters[name]) else "NULL_POINTER", {name: "NULL"})
        if role == "text":
            for text in (r'"a\xFF"', r'"\xC3"', r'"\xED\xA0\x80"'):
                yield (
                    expect(DAMAGED.get(function, "INVALID_ARGUMENT"), {name: text}) + ' CHECK(last_error_has("UTF-8"));'
                )
        elif role == "value" and (name in ENUMS or (function, name) == ("name_of", "value")):
            enum = ENUMS.get(name, "preset")
            beyond = enum if isinstance(enum, int) else len(constants(header, enum))
            for number in (-1, beyond, "INT32_MIN", "INT32_MAX"):
                yield expect("INVALID_ARGUMENT", {name: str(number)})
        elif role == "value" and name == "action":
            yield expect("INVALID_ARGUMENT", {name: "bad_action"})
        elif role == "pointer" and name == "strategies":
            yield expect("NULL_POINTER", {name: "strategies_with_null"})
            yield expect("INVALID_ARGUMENT", {name: "NULL", "seats": "0"})
        elif role == "pointer" and name in LISTS:
            yield expect("OK", {name: "NULL", "seats": "0"})


def constants(header, enum):
    return re.findall(r"(SHUTBOX_\w+) =", re.search(rf"typedef enum \{{([^}}]*)\}} shutbox_{enum};", header)[1])


def names(header):
    """Each constant has the name that the library gives its number, and the library knows no further number."""
    enums = tuple(constant.removeprefix("SHUTBOX_NAMED_").lower() for constant in constants(header, "named"))
    assert enums[: len(FIRST_NAMED)] == FIRST_NAMED
    for enum in enums:
        named, members = f"SHUTBOX_NAMED_{enum.upper()}", constants(header, enum)
        for constant in members:
            name = constant.lower().removeprefix(f"shutbox_{PREFIXES.get(enum, enum)}_")
            yield f'check_name(shutbox_name_of({named}, {constant}, out, ROOM, &count), "{name}");'
            yield f'CHECK(value_of({named}, "{name}") == {constant});'
        yield f"OK(shutbox_count_of({named}, out)); CHECK(*(int32_t *)out == {len(members)});"
        yield f"EXPECT(SHUTBOX_INVALID_ARGUMENT, shutbox_name_of({named}, {len(members)}, out, ROOM, &count));"
    own = ("OK", "NULL_POINTER", "BUFFER_TOO_SMALL", "INTERNAL_ERROR")
    for name in (*own, *(constant.removeprefix("SHUTBOX_") for constant in constants(header, "error_code"))):
        yield f'check_name(shutbox_status_name(SHUTBOX_{name}, out, ROOM, &count), "{name.lower()}");'


def program(header):
    handles = re.findall(r"^typedef struct shutbox_(\w+) shutbox_\1;", header, re.MULTILINE)
    lines = [line for name, listed in functions(header).items() for line in calls(name, listed, handles, header)]
    body = "\n    ".join(["set_up();", *lines, *names(header), "tear_down();", "return 0;"])
    return f'#include "conventions.h"\n\nint main(void) {{\n    {body}\n}}\n'
