"""Times `step(sample())` with fresh arrays beside NumPy environments, and fails if a ratio misses its target.

Arguments choose rows: `rl_speed.py "duel hard" twenty` runs those with both of the first words, and those with the
last. load_baselines.py tells how to measure against other baselines.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import gymnasium
import numpy as np

import shutthebox as stb
from load_baselines import numpy_env
from shutthebox import rl
from timing import best_in_turn, chosen_on_command_line, step_timer

RUNS, STEPS_A_RUN = 25, 400_000
STEPS_A_CHECK = 2_000_000
# Short episodes end first, so a check leaves out the first calls of `step`.
UNCOUNTED_CALLS = 100

# The rules and format of each game. A NumPy environment plays the game of its own name.
GAMES = {
    "9 tiles": (stb.Rules(one_die="never"), "solo"),
    "14 tiles": (stb.Rules(14, one_die="never"), "solo"),
    "12 tiles, 3 dice": (stb.Rules(12, dice=3, one_die="never"), "solo"),
    "twenty": (stb.Rules.preset("twenty"), "solo"),
    "duel": (stb.Rules(scoring="count", one_die="never"), "duel"),
    "rounds": (stb.Rules(one_die="never"), "rounds"),
}

AGENT = "an Agent"
# It plays as `greedy` does.
FIRST = rl.Agent(lambda _obs, mask: mask.argmax(1))


@dataclass(frozen=True)
class Row:
    game: str
    size: int
    target: float
    opponent: str | None = None
    # For a game that NumPy has no environment of.
    beside: str | None = None
    through_gymnasium: bool = False
    is_self_play: bool = False

    @property
    def baseline(self) -> str:
        return self.beside or self.game

    @property
    def is_batch_env(self) -> bool:
        return not self.through_gymnasium and not self.is_self_play

    @property
    def name(self) -> str:
        maker = "make_vec" if self.through_gymnasium else "SelfPlayEnv" if self.is_self_play else "BatchEnv"
        against = f" against {self.opponent}" if self.opponent else ""
        beside = f" beside {self.beside}" if self.beside else ""
        return f"{maker} of {self.size}, {self.game}{against}{beside}"

    def make(self) -> Any:
        rules, format = GAMES[self.game]
        env: Any
        if self.through_gymnasium:
            env = gymnasium.make_vec("ShutTheBox-v0", self.size, rules=rules)
        elif self.is_self_play:
            env = rl.SelfPlayEnv(self.size, rules, format)
        else:
            env = rl.BatchEnv(self.size, rules, format, opponent=FIRST if self.opponent == AGENT else self.opponent)
        env.reset(seed=0)
        return env


ROWS = [
    Row("9 tiles", 4096, 2.5),
    Row("9 tiles", 64, 8.0),
    Row("9 tiles", 4096, 1.5, through_gymnasium=True),
    Row("14 tiles", 4096, 2.0),
    Row("12 tiles, 3 dice", 4096, 1.5),
    Row("twenty", 4096, 0.2, beside="12 tiles, 3 dice"),
    Row("duel", 4096, 3.0, "hard"),
    Row("duel", 64, 10.0, "hard"),
    Row("duel", 4096, 1.5, "easy"),
    Row("duel", 4096, 1.0, "perfect"),
    Row("duel", 4096, 0.5, AGENT),
    Row("duel", 4096, 3.0, is_self_play=True),
    Row("rounds", 4096, 3.0, "hard"),
    Row("rounds", 64, 10.0, "hard"),
    Row("rounds", 4096, 1.5, "easy"),
    Row("rounds", 4096, 1.0, "perfect"),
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
    print(f"{'Million steps a second':50}{'native':>8}{'NumPy':>8}{'ratio':>8}{'target':>8}")
    missed = False
    for row in rows:
        check_baseline(row.baseline)
        env = row.make()
        if not row.through_gymnasium:
            check_game(row.name, env, row.size, exact_random_return(row.game, row.opponent))
        timers = [step_timer(side, row.size, STEPS_A_RUN) for side in (env, numpy_env(row.baseline, row.size))]
        native, baseline = best_in_turn(timers, RUNS)
        ratio = native / baseline
        missed |= ratio < row.target
        figures = f"{native / 1e6:8.1f}{baseline / 1e6:8.1f}{ratio:8.2f}{row.target:8.1f}"
        print(f"{row.name:50}{figures}{'  missed' if ratio < row.target else ''}", flush=True)
    if missed:
        raise SystemExit("A speed target was missed.")


if __name__ == "__main__":
    main()
