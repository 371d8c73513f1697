"""Spreads a simulation and a sweep of rules over Ray's workers, and checks both against a single process.

Needs `shutthebox` and `ray`. Run it through offline.sh to keep Ray off the network.
"""

import argparse

import ray

import shutthebox as stb

PARTS = 8


def simulate(games: range, seed: int) -> stb.Simulation:
    # A game's dice depend on the seed and its number alone. Ray gives each task one core.
    return stb.simulate("hard", "classic", games=len(games), start=games.start, seed=seed, threads=1)


def grade_greedy(rules: stb.Rules) -> stb.Evaluation:
    return stb.evaluate("greedy", rules, threads=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    games = range(args.games)
    size = -(-args.games // PARTS)
    sweep = [stb.Rules(tiles, dice=dice) for tiles in range(6, 13) for dice in (2, 3)]

    ray.init(include_dashboard=False)
    parts = [ray.remote(simulate).remote(games[start : start + size], args.seed) for start in games[::size]]
    grades = [ray.remote(grade_greedy).remote(rules) for rules in sweep]
    first, *others = ray.get(parts)
    simulation, evaluations = sum(others, first), ray.get(grades)

    print(f"Mean score of hard in {simulation.games} games: {simulation.mean:.4f} ± {simulation.standard_error:.4f}")
    for rules, evaluation in zip(sweep, evaluations, strict=True):
        print(f"Greedy with {len(rules.tiles):2} tiles and {rules.dice} dice: {evaluation.expected_score:7.4f}")
    if simulation != simulate(games, args.seed) or evaluations != [grade_greedy(rules) for rules in sweep]:
        raise SystemExit("The workers' results differ from those of a single process.")
    print("Both equal the results of a single process.")


if __name__ == "__main__":
    main()
