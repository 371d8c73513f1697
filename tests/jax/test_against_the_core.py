"""With supplied rolls, `rl.jax.Env` equals the core at every half of a step."""

import random

import jax
import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

STEPS = 60
# For each game, the chance that an action or an outcome is any number at all.
SLIPS = [1, 0.5, 0.2, 0.2, 0.05, *[0] * 11]


def random_rules(draw):
    dice = draw.choice([1, 2, 2, 2, 3])
    sides, tiles = draw.randint(3, 6), draw.sample(range(1, 9), draw.randint(3, 6))
    options = {
        "scoring": draw.choice(["sum", "sum", "count", "digits"]),
        "one_die": draw.choice(["never", "high_shut", "low_total"]),
        "one_die_forced": draw.random() < 0.25,
        "moves": draw.choice(["sum", "sum", "face_or_sum", "faces_or_total"]),
        "max_tiles": draw.choice([None, None, 2]),
        "first_tile": draw.choice([None, None, None, min(tiles)]),
        "losing_totals": draw.choice([[], [], [dice + 1]]),
    }
    if draw.random() < 0.5:
        rolls = [tuple(sorted(draw.choices(range(1, sides + 1), k=dice))) for _ in range(5)]
        options["answers"] = {it: [draw.randint(0, 12), draw.sample(tiles, 2)][: draw.randint(0, 2)] for it in rolls}
    if options["scoring"] == "sum":
        options["points"] = {draw.choice(tiles): draw.randint(1, 30)}
    return stb.Rules(tiles, dice=dice, sides=sides, **options)


def random_format(draw, rules):
    players, limit = draw.randint(2, 4), draw.choice([None, rules.worst_score + draw.randint(1, 9)])
    return stb.Format.rounds(
        draw.choice([2, 3, None] if limit else [1, 2, 3]),
        players,
        draw.random() < 0.5,
        limit=limit,
        knockout=bool(limit) and draw.random() < 0.6,
        rotate=draw.random() < 0.5,
        handicap=draw.choice([None, [draw.randrange(rules.worst_score) for _ in range(players)]]),
    )


def random_task(seed):
    draw = random.Random(seed)
    while True:
        try:
            rules = random_rules(draw)
            return rl.Task(rules, stb.Format.duel(draw.randint(2, 4)) if seed % 4 == 3 else random_format(draw, rules))
        except (stb.InvalidRulesError, stb.InvalidFormatError):
            continue


TASKS = {
    "score": rl.Task("digits"),
    "shut": rl.Task(stb.Rules([2, 4], dice=1), reward="shut"),
    "target": rl.Task("arithmetic", target=9),
    "two rows": rl.Task(stb.Rules(3, sides=3, back_row="reversed", front_weight=2, one_die="low_total"), "duel"),
    "totals of 31 bits": rl.Task("digits", stb.Format.rounds(3, limit=10**9, handicap=[10**9 - 1, 999_990_000])),
    "knockout": rl.Task(
        stb.Rules(4, answers={(6, 6): [[1, 2]]}, points={4: 5}),
        stb.Format.rounds(players=5, shut_wins=False, limit=14, knockout=True, rotate=True, handicap=[0, 13, 4, 0, 9]),
    ),
    **{f"random {seed}": random_task(seed) for seed in range(8)},
}


class CoreGame:
    """A position, and what a learner's view adds to it: dice in the air, the pass, and illegal actions."""

    def __init__(self, task):
        options = {"reward": task.reward, "target": task.target}
        self.tasks = [rl.Task(task.rules, task.format, seat=seat, **options) for seat in range(task.format.players)]
        self.has_decided = self.has_ended = self.is_illegal = False
        self.rewards = [0.0] * len(self.tasks)
        self.arrive(stb.Position(task.rules, task.format))

    def arrive(self, position):
        options = position.dice_options()
        self.position, self.dice = position, options[0] if len(options) == 1 else 0
        if position.is_over and self.has_decided:
            self.has_ended, self.rewards = True, [task.payoff(position) for task in self.tasks]

    def mask(self):
        task = self.tasks[self.position.player]
        return np.arange(task.num_actions) == task.pass_action if self.dice else task.mask(self.position)

    def decide(self, number):
        task, self.rewards = self.tasks[self.position.player], [0.0] * len(self.tasks)
        if self.has_ended:
            return
        if number not in self.mask().nonzero()[0]:
            self.has_ended = self.is_illegal = True
            self.rewards[task.seat] = task.worst_reward
        elif not self.dice:
            self.has_decided, action = True, task.to_action(number)
            if action and action.kind == "roll":
                self.dice = action.dice
            else:
                self.arrive(self.position.shut(action.tiles) if action else self.position)

    def chances(self, rolls):
        if self.has_ended or not self.dice:
            return [float(number == 0) for number in range(len(rolls))]
        return [roll.probability * (len(roll.faces) == self.dice) for roll in rolls]

    def roll(self, faces):
        if len(faces) == self.dice and not self.has_ended:
            self.arrive(self.position.roll(faces))

    def shown(self, rolls):
        position = self.position
        return {
            "observation": self.tasks[position.player].vector(position),
            "legal_action_mask": self.mask(),
            "current_player": np.int32(position.player),
            "rewards": np.float32(self.rewards),
            "terminated": self.has_ended,
            "illegal": self.is_illegal,
            "is_chance": self.dice > 0,
            "scores": np.int32(position.scores),
            "chances": np.float32(self.chances(rolls)),
            "last seat": self.tasks[-1].vector(position),
        }


def play_in_the_core(task, rolls, draw, slips):
    """Actions and outcomes, and what is shown after each."""
    game, actions, outcomes, shown = CoreGame(task), [], [], []
    for _ in range(STEPS):
        is_wild = game.has_ended or draw.random() < slips
        wild_actions = [-1, -task.num_actions, task.num_actions, task.pass_action, draw.randrange(task.num_actions)]
        actions.append(draw.choice(wild_actions if is_wild else game.mask().nonzero()[0].tolist()))
        game.decide(actions[-1])
        shown.append(game.shown(rolls))
        (outcome,) = draw.choices(range(len(rolls)), game.chances(rolls))
        outcomes.append(draw.randint(-1, len(rolls)) if draw.random() < slips else outcome)
        game.roll(rolls[outcomes[-1]].faces if outcomes[-1] in range(len(rolls)) else ())
        shown.append(game.shown(rolls))
    return actions, outcomes, shown


@pytest.mark.parametrize("name", TASKS)
def test_it_equals_the_core_step_by_step(name):
    task, draw = TASKS[name], random.Random(name)
    env = rl.jax.Env(task.rules, task.format, reward=task.reward, target=task.target)
    games = [play_in_the_core(task, env.rolls, draw, slips) for slips in SLIPS]
    actions, outcomes, expected = zip(*games, strict=True)

    def both_halves(state, supplied):
        decided = env.decide(state, supplied[0])
        rolled = env.roll(decided, supplied[1])
        return rolled, jax.tree.map(lambda *halves: jax.numpy.stack(halves), decided, rolled)

    @jax.jit
    def replay(supplied):
        states = jax.vmap(lambda game: jax.lax.scan(both_halves, env.start(), game)[1])(supplied)
        shown = {"chances": env.chances(states), "last seat": env.observe(states, env.num_players - 1)}
        return shown | {field: getattr(states, field) for field in expected[0][0] if field not in shown}

    found = replay((np.int32(actions), np.int32(outcomes)))
    for field, values in found.items():
        wanted = np.array([[shown[field] for shown in game] for game in expected])
        values = np.asarray(values).reshape(wanted.shape)
        assert values.dtype == wanted.dtype, field
        np.testing.assert_array_equal(values, wanted, f"{field} in {task!r}")
    assert (found["terminated"] & ~found["illegal"]).any(), "no game was played to its end"
    assert found["illegal"].any()
