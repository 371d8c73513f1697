"""Times `step(sample())` with fresh arrays beside NumPy environments, and fails if a ratio is below its floor.

Arguments choose rows: `rl_speed.py "duel hard" rounds` runs those with both of the first words, and those with the
last. load_baselines.py tells how to measure against other baselines.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

import shutthebox as stb
from load_baselines import numpy_env
from shutthebox import rl
from timing import chosen_on_command_line, median_rates, step_timer

RUNS, CALLS_A_RUN = 8, 200
STEPS_A_CHECK = 2_000_000
# Short episodes end first, so a check leaves out the first calls of `step`.
UNCOUNTED_CALLS = 100

# The rules and format of each game. A NumPy environment plays the game of its own name.
GAMES = {
    "9 tiles": (stb.Rules(one_die="never"), "solo"),
    "14 tiles": (stb.Rules(14, one_die="never"), "solo"),
    "duel": (stb.Rules(scoring="count", one_die="never"), "duel"),
    "rounds": (stb.Rules(one_die="never"), "rounds"),
}

# The baselines give arrays of this type.
AS_INT8: dict[str, Any] = {"dtype": np.int8, "mask_dtype": np.int8}

AGENT = "an Agent"
# It plays as `greedy` does.
FIRST = rl.Agent(lambda _obs, mask: mask.argmax(1), **AS_INT8)


@dataclass(frozen=True)
class Row:
    game: str
    size: int
    # As times the speed of NumPy.
    floor: float
    opponent: str | None = None
    is_self_play: bool = False

    @property
    def name(self) -> str:
        against = f" against {self.opponent}" if self.opponent else ""
        return f"{'SelfPlayEnv' if self.is_self_play else 'BatchEnv'} of {self.size}, {self.game}{against}"

    def make(self) -> rl.BatchEnv | rl.SelfPlayEnv:
        rules, format = GAMES[self.game]
        if self.is_self_play:
            return rl.SelfPlayEnv(self.size, rules, format, seed=0, **AS_INT8)
        opponent = FIRST if self.opponent == AGENT else self.opponent
        return rl.BatchEnv(self.size, rules, format, opponent=opponent, seed=0, **AS_INT8)


ROWS = [
    Row("9 tiles", 4096, 2.0),
    Row("14 tiles", 4096, 1.5),
    Row("duel", 4096, 2.0, "hard"),
    Row("rounds", 4096, 2.5, "hard"),
    Row("duel", 4096, 3.0, is_self_play=True),
    Row("9 tiles", 64, 10.0),
    Row("duel", 64, 10.0, "hard"),
    Row("rounds", 64, 10.0, "hard"),
    Row("duel", 4096, 0.7, "perfect"),
    Row("rounds", 4096, 0.7, "perfect"),
    Row("duel", 4096, 0.5, AGENT),
]


@cache
def exact_random_return(game: str, opponent: str | None) -> float:
    """`easy` chooses as `sample` does."""
    rules, format = GAMES[game]
    if format == "solo":
        return -stb.evaluate("easy", rules).expected_score
    chances = stb.evaluate_match(["easy", "greedy" if opponent == AGENT else opponent or "easy"], rules, format)
    return chances.win - chances.loss


def check_game(what: str, env: Any, size: int, exact: float) -> None:
    """Random play must return what exact analysis says, or the two sides of a row do different work."""
    steps = [env.step(env.sample())[-2:] for _ in range(UNCOUNTED_CALLS + STEPS_A_CHECK // size)]
    returns = np.concatenate([reward.reshape(size, -1)[done, 0] for reward, done in steps[UNCOUNTED_CALLS:]])
    returns = returns.astype(np.float64)
    standard_error = returns.std() / np.sqrt(len(returns))
    if not abs(returns.mean() - exact) <= 5 * standard_error:
        raise SystemExit(f"{what} plays another game: random play returns {returns.mean():.4f}, not {exact:.4f}.")


@cache
def check_baseline(game: str) -> None:
    opponent = None if GAMES[game][1] == "solo" else "hard"
    check_game(f'The baseline "{game}"', numpy_env(game, 4096), 4096, exact_random_return(game, opponent))


def main() -> None:
    rows = chosen_on_command_line(ROWS)
    print(f"{'Million steps a second':50}{'native':>8}{'NumPy':>8}{'ratio':>8}{'floor':>8}")
    missed = False
    for row in rows:
        check_baseline(row.game)
        env = row.make()
        check_game(row.name, env, row.size, exact_random_return(row.game, row.opponent))
        ours, theirs = (
            step_timer(side, row.size, CALLS_A_RUN * row.size) for side in (env, numpy_env(row.game, row.size))
        )
        native, baseline = median_rates(ours, theirs, RUNS)
        ratio = native / baseline
        missed |= ratio < row.floor
        figures = f"{native / 1e6:8.1f}{baseline / 1e6:8.1f}{ratio:8.2f}{row.floor:8.1f}"
        print(f"{row.name:50}{figures}{'  missed' if ratio < row.floor else ''}", flush=True)
    if missed:
        raise SystemExit("A row is below its floor.")


if __name__ == "__main__":
    main()
