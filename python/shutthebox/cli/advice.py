"""The advisor behind the hints in play and behind reviews."""

import shutthebox as stb
from shutthebox.cli.layout import print_ranking, say_indented
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.text import number, percent

ESTIMATED = "These figures are the expert's estimates, since this match is too large to solve at once."


def make_advisor(game: stb.Game, threads: int | None) -> stb.Advisor:
    """The advisor for the game's rules and format, with a progress bar if the solve takes long."""
    with ProgressBar("Preparing the advice") as bar:
        return stb.Advisor(game.rules, game.format, threads=threads, progress=bar.update)


def print_hint(advisor: stb.Advisor, game: stb.Game, *, for_bot: bool) -> None:
    """Ranks the mover's choices, and says why the best is better than the next."""
    players = game.format.players
    measure = {1: "Expected score", 2: "Equity"}.get(players, "Share")
    show = number if players == 1 else percent
    advice = advisor.explain(game)
    print_ranking(game.rules, advice, show, "The bot's choice" if for_bot else "Choice", measure)
    say_indented(advice[0].sentence)
    if not advisor.exact:
        say_indented(ESTIMATED)
