"""A game in play, written for the people at the keyboard."""

from collections.abc import Sequence

import shutthebox as stb
from shutthebox.cli.seats import Seat
from shutthebox.cli.terminal import BOLD, GOOD, styled
from shutthebox.cli.text import Row, box_picture, hanging, joined, move_text, print_heading, print_table


def faces_text(faces: Sequence[int]) -> str:
    """`3+5 = 8`, or `4` for one die."""
    return joined(faces, "+") + (f" = {sum(faces)}" if len(faces) > 1 else "")


def print_line(seats: Sequence[Seat], player: int, text: str) -> None:
    """Prints a line about one player, the names in a column."""
    width = max(len(seat.name) for seat in seats)
    print(f"  {seats[player].name.ljust(width)}  {hanging(text, width + 4)}")


def print_event(event: stb.Event, rules: stb.Rules, seats: Sequence[Seat]) -> None:
    """Prints what has just happened, beside the box as it then stands."""
    if event.kind == "roll":
        text = f"rolled {styled(faces_text(event.faces), BOLD)}" + (", blocked" if event.blocked else "")
    elif event.kind == "shut":
        text = f"shut {move_text(rules, event.tiles)}"
    else:
        ending = styled(f"Scored {event.score:,}.", BOLD) if event.open else styled("Shut the box! Scored 0.", GOOD)
        print_line(seats, event.player, ending)
        return
    width = len(box_picture(rules, rules.tiles).splitlines()[-1])
    *back, front = box_picture(rules, event.open).splitlines()
    print_line(seats, event.player, "\n".join([*back, f"{front.ljust(width)}  {text}"]))


def print_boxes(game: stb.Game, seats: Sequence[Seat]) -> None:
    """Prints the boxes in play, and the roll that waits for an answer."""
    boxes = enumerate(game.boxes) if game.format.kind == "duel" else [(game.player, game.open)]
    for player, box in boxes:
        waiting = f"  rolled {faces_text(game.faces)}" if game.faces and player == game.player else ""
        print_line(seats, player, box_picture(game.rules, box) + waiting)


def print_turn_heading(game: stb.Game, seats: Sequence[Seat]) -> None:
    """Starts a turn or a duel, with the totals so far."""
    if game.format.kind == "rounds":
        totals = ", ".join(
            f"{seat.name}: {score:,}" + " and out" * is_out
            for seat, score, is_out in zip(seats, game.scores, game.knocked_out, strict=True)
        )
        standing = f"  ({totals})" if any(game.sheet) else ""
        print_heading(f"Round {game.round} of {game.format.count}: {seats[game.player].name}{standing}")
    else:
        print()


def print_result(game: stb.Game, seats: Sequence[Seat]) -> None:
    """Prints the winners and every turn's score."""
    winners = " and ".join(seats[winner].name for winner in game.winners)
    if not winners:
        print_heading(f"Final score: {game.scores[0]:,}")
    elif len(game.winners) > 1:
        print_heading(f"A draw between {winners}")
    else:
        at_once = game.format.kind == "rounds" and game.format.shut_wins and 0 in game.sheet[game.winners[0]]
        print_heading(f"Winner: {winners}" + (", by shutting the box" if at_once else ""))
    if game.format.kind == "solo":
        return
    rounds = max(map(len, game.sheet))
    rows = [
        Row([str(at + 1), *(f"{turns[at]:,}" if at < len(turns) else "-" for turns in game.sheet)])
        for at in range(rounds if rounds > 1 else 0)
    ]
    rows.append(Row(["Total", *(f"{score:,}" for score in game.scores)], BOLD))
    print_table(rows, "<" + ">" * len(seats), ["Round" if rounds > 1 else "", *(seat.name for seat in seats)])
