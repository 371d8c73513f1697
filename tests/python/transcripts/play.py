"""Plays a scenario. As a program, it prints a line for each fact, to find where two builds part."""

import sys

from transcripts import analyses, environments, simulations
from transcripts.chance import Chance
from transcripts.facts import Facts, condense
from transcripts.scenarios import SCENARIOS

PLAYS = {
    "batch": environments.batch,
    "vector": environments.vector,
    "simulate": simulations.simulate,
    "matches": simulations.matches,
    "evaluate": analyses.evaluate,
    "evaluate_match": analyses.evaluate_match,
    "match_solver": analyses.match_solver,
    "grade": analyses.grade,
    "optimal": analyses.optimal,
    "mdp": analyses.mdp,
}


def play(name: str) -> Facts:
    return PLAYS[name.split("-")[0]](SCENARIOS[name], Chance("play", name))


if __name__ == "__main__":
    print(SCENARIOS[sys.argv[1]])
    for label, value in play(sys.argv[1]):
        text = repr(value)
        print(label, text if len(text) < 200 and "\n" not in text else condense(iter([(label, value)]))[0], sep="\t")
