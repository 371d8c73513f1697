"""What people type into the command, and the records that it keeps of that."""

import shutthebox as stb

# With real dice: shuts 9, 8 and 1+2, and is then blocked by a 2.
TURN_OF_25 = ["4 5", "9", "4 4", "8", "1 2", "1 2", "1 1"]
# Shuts 9, 8 and 7, after which one die is allowed.
TO_ONE_DIE = ["9", "9", "8", "8", "7", "7"]
SHUT_THE_BOX = ["4 5", "9", "4 4", "8", "3 4", "7", "6,", "6", "5,", "5", "4,", "4", "3,", "3", "1 2", "1 2"]


def records(folder):
    text = (folder / "data/records.json").read_text(encoding="utf-8")
    return {(len(it.rules.tiles), it.format): it.score for it in stb.Records.from_json(text)}


def typed_for(game, seats):
    """What people would type to play `seats` as they were played in `game`."""
    events = [event for event in game.history if event.player in seats and event.kind != "turn_end"]
    return [str(len(it.faces)) if it.kind == "roll" else " ".join(map(str, it.tiles)) for it in events]
