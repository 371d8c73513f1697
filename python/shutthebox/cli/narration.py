"""A game in play, written for the people at the keyboard."""

import sys
from collections.abc import Sequence

import shutthebox as stb
from shutthebox.cli.layout import Row, hanging, print_heading, print_table, say, wrapped
from shutthebox.cli.real_dice import has_real_dice
from shutthebox.cli.seats import Seat
from shutthebox.cli.terminal import BOLD, GOOD, line_width, styled, unstyled
from shutthebox.cli.text import joined, move_text


def _faces_text(faces: Sequence[int]) -> str:
    """`3+5 = 8`, or `4` for one die."""
    return joined(faces, "+") + (f" = {sum(faces)}" if len(faces) > 1 else "")


def shown_roll(game: stb.Game, faces: Sequence[int]) -> str:
    """A roll of `game` in words. Real dice get their total only, as their faces may be made up from a typed one."""
    return str(sum(faces)) if has_real_dice(game) and not game.rules.faces_matter else _faces_text(faces)


def print_line(seats: Sequence[Seat], player: int, text: str) -> None:
    """Prints a line about one player, the names in a column."""
    width = max(len(seat.label) for seat in seats)
    print(f"  {seats[player].label.ljust(width)}  {hanging(text, width + 4)}")


def print_event(event: stb.Event, rules: stb.Rules, seats: Sequence[Seat], *, by_total: bool) -> None:
    """Prints what has just happened, beside the box as it then stands. A roll may be known `by_total` only."""
    if event.kind == "roll":
        shown = str(event.total) if by_total else _faces_text(event.faces)
        text = f"rolled {styled(shown, BOLD)}" + (", blocked" if event.blocked else "")
    elif event.kind == "shut":
        text = f"shut {move_text(rules, event.tiles)}"
    else:
        ending = styled(f"Scored {event.score:,}.", BOLD) if event.open else styled("Shut the box! Scored 0.", GOOD)
        print_line(seats, event.player, ending)
        return
    _print_beside_box(seats, event.player, rules, event.open, text)


def _print_beside_box(seats: Sequence[Seat], player: int, rules: stb.Rules, open: Sequence[int], text: str) -> None:
    """Prints `text` beside the box, or under the box where the terminal is too narrow."""
    width = len(rules.render().splitlines()[-1])
    taken = max(len(seat.label) for seat in seats) + 4
    *back, front = rules.render(open).splitlines()
    fits = taken + width + 2 + len(unstyled(text)) <= line_width(sys.stdout)
    last = [f"{front.ljust(width)}  {text}"] if fits else [front, wrapped(text, taken)]
    print_line(seats, player, "\n".join(back + last))


def print_boxes(game: stb.Game, seats: Sequence[Seat]) -> None:
    """Prints the boxes in play, and the roll that waits for an answer."""
    boxes = enumerate(game.boxes) if game.format.kind == "duel" else [(game.player, game.open)]
    for player, box in boxes:
        if game.faces and player == game.player:
            _print_beside_box(seats, player, game.rules, box, f"rolled {shown_roll(game, game.faces)}")
        else:
            print_line(seats, player, game.rules.render(box))


def print_taken_back(event: stb.Event, game: stb.Game, seats: Sequence[Seat]) -> None:
    """Tells which roll or move no longer counts."""
    if event.kind == "roll":
        print_line(seats, event.player, f"The roll of {shown_roll(game, event.faces)} is taken back.")
    elif event.kind == "shut":
        print_line(seats, event.player, f"The move {move_text(game.rules, event.tiles)} is taken back.")


def print_knockout(game: stb.Game, seats: Sequence[Seat], player: int) -> None:
    """Tells if the turn that has just ended puts its player out."""
    at_limit, _ = game._at_limit()
    if game.format.knockout and player in at_limit and not game.is_over:
        print_line(seats, player, "At the limit: no further round.")


def print_turn_heading(game: stb.Game, seats: Sequence[Seat]) -> None:
    """Starts a turn or a duel, with the totals so far."""
    format = game.format
    if format.kind != "rounds":
        print()
        return
    length = "" if format.count is None else f" of {format.count}"
    if format.limit is not None:
        length += f", playing to {format.limit:,}"
    _, is_last_round = game._at_limit()
    if is_last_round:
        length += " (the last round)"
    print_heading(f"Round {game.round}{length}: {seats[game.player].label}")
    if any(game.sheet) or any(game.scores):
        totals = zip(seats, game._sheet_rows()[-1][1:], strict=True)
        # The line may break between players only, so a NUL stands for each other space while the line is wrapped.
        line = ", ".join(f"{seat.label}: {total}".replace(" ", "\0") for seat, total in totals)
        print("  " + hanging(wrapped(line, 2), 2).replace("\0", " "))


def print_result(game: stb.Game, seats: Sequence[Seat]) -> None:
    """Prints the winners and every turn's score."""
    winners = " and ".join(seats[winner].label for winner in game.winners)
    if not winners:
        print_heading(f"Final score: {game.scores[0]:,}")
    elif len(game.winners) > 1:
        print_heading(f"A draw between {winners}")
    else:
        at_once = game.format.kind == "rounds" and game.format.shut_wins and 0 in game.sheet[game.winners[0]]
        print_heading(f"Winner: {winners}" + (", by shutting the box" if at_once else ""))
    if any(game.knocked_out):
        say("  Only those who played the last round can win.")
    if game.format.kind != "solo":
        print_sheet(game, seats)


def print_sheet(game: stb.Game, seats: Sequence[Seat]) -> None:
    """Prints every turn's score and the totals, with a dash for what has not been played."""
    *rows, totals = game._sheet_rows()
    if [row[1:] for row in rows] == [totals[1:]] and game.is_over:
        rows = []  # The only round would say the same as the totals.
    header = ["Round" if rows else "", *(seat.label for seat in seats)]
    print_table([*map(Row, rows), Row(totals, BOLD)], "<" + ">" * len(seats), header)
