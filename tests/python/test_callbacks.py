"""What a program's own functions and arrays may do to the library: cycles, side effects and second calls."""

import gc
import threading
import weakref

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import shutthebox as stb
from shutthebox import rl

SMALL = stb.Rules(3)


class Owner:
    """Keeps what it makes of its own methods."""

    def __init__(self, make):
        self.made = make(self)

    def choose(self, position):
        return position.actions()[0]

    def tiles(self, open, roll, moves):
        return moves[0]

    def act(self, obs, mask):
        return mask.argmax(axis=1)


def reply_to(opponent):
    return stb.MatchSolver(SMALL, "duel", opponent=opponent)


KEEPERS = {
    "MatchSolver": lambda it: reply_to(it.choose),
    "MatchSolver of an Agent": lambda it: reply_to(rl.Agent(it.act)),
    "Strategy": lambda it: stb.Strategy(it.tiles),
    "MatchSolver of a Strategy": lambda it: reply_to(stb.Strategy(it.tiles)),
    "BatchEnv": lambda it: rl.BatchEnv(2, SMALL, "duel", opponent=it.choose),
    "BatchEnv of an Agent": lambda it: rl.BatchEnv(2, SMALL, "duel", opponent=rl.Agent(it.act)),
    "BatchEnv of a MatchSolver": lambda it: rl.BatchEnv(2, SMALL, "duel", opponent=reply_to(it.choose)),
    "BatchEnv of a large Strategy": lambda it: rl.BatchEnv(2, "twenty", "duel", opponent=stb.Strategy(it.tiles)),
    "Optimal": lambda it: rl.Optimal(SMALL, "duel", opponent=it.choose),
    "BatchEnv of an Optimal": lambda it: rl.BatchEnv(
        2, SMALL, "duel", opponent=rl.Optimal(SMALL, "duel", opponent=it.choose, seat=1)
    ),
    "Task.agent": lambda it: rl.Task(SMALL).agent(it.choose),
}


@pytest.mark.parametrize("make", KEEPERS.values(), ids=list(KEEPERS))
def test_a_cycle_through_a_strategy_is_collected_once_nothing_uses_it(make):
    owner = Owner(make)
    made, watched = owner.made, weakref.ref(owner)
    del owner
    gc.collect()
    assert watched().made is made
    del made
    gc.collect()
    assert watched() is None


@pytest.mark.parametrize("answer", [False, np.False_, np.array(False)], ids=repr)
def test_progress_cancels_with_any_false(answer):
    with pytest.raises(stb.CancelledError):
        stb.Solver(progress=lambda done: answer)


@pytest.mark.parametrize("answer", [None, 0, "", np.True_, np.int64(0), np.zeros(2, bool)], ids=repr)
def test_progress_goes_on_with_anything_else(answer):
    assert stb.Solver(progress=lambda done: answer) == stb.Solver()


def test_what_a_strategy_writes_to_meta_stays():
    game = stb.Game(seed=1, meta={"kept": "yes", "asked": ""})

    def strategy(position):
        game.meta["asked"] += "x"
        asked.append(position)
        return position.actions()[0]

    asked = []
    assert stb.play(game, strategy).is_over
    assert asked
    assert dict(game.meta) == {"kept": "yes", "asked": "x" * len(asked)}


def test_play_does_not_overwrite_moves_that_were_made_meanwhile():
    game = stb.Game(seed=7)

    def strategy(position):
        if not game.history:
            game.roll(faces=(1, 2))
        return position.actions()[0]

    with pytest.raises(RuntimeError, match="other code moved the game"):
        stb.play(game, strategy)
    assert [event.faces for event in game.history] == [(1, 2)]


def in_a_thread(call):
    raised = []

    def run():
        try:
            call()
        except RuntimeError as error:
            raised.append(error)

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    raise raised[0]


@pytest.mark.parametrize("how", [lambda call: call(), in_a_thread], ids=["by its opponent", "by a thread"])
@pytest.mark.parametrize("use", ["reset", "sample", "observe", "render", "__getstate__"])
def test_an_environment_in_use_says_so_and_goes_on(how, use):
    uses = []

    def opponent(position):
        if uses:
            how(uses.pop())
        return position.actions()[0]

    env = rl.BatchEnv(8, None, "duel", opponent=opponent, seed=1)
    before, _ = env.reset()
    uses.append(getattr(env, use))
    with pytest.raises(RuntimeError, match="in the middle of another call"):
        env.step(env.sample())
    assert np.array_equal(env.observe()[0], before)
    assert not np.array_equal(env.step(env.sample())[0], before)


def view_of(array, like):
    """An array like `like` on the memory of `array`, which NumPy does not know to be a view."""
    return as_strided(array.reshape(-1).view(like.dtype), like.shape, like.strides)


def with_mask(out, mask):
    return out[0] | {"action_mask": mask}, *out[1:]


OVERLAPS = {
    "obs on mask": ({}, lambda actions, out: (view_of(out[1], out[0]), *out[1:])),
    "done on reward": ({}, lambda actions, out: (*out[:3], view_of(out[2], out[3]))),
    "reward on actions": ({}, lambda actions, out: (*out[:2], view_of(actions, out[2]), out[3])),
    "converted mask on obs": ({"mask_dtype": bool}, lambda actions, out: (view_of(out[1], out[0]), *out[1:])),
    "a dict's mask on its obs": (
        {"observation": "dict"},
        lambda actions, out: (
            out[0] | {"observations": view_of(out[0]["action_mask"], out[0]["observations"])},
            out[1].copy(),
            *out[2:],
        ),
    ),
    "a dict's mask on actions": (
        {"observation": "dict"},
        lambda actions, out: with_mask(out, actions.base.view(bool)[: out[1].size].reshape(out[1].shape)),
    ),
}


@pytest.mark.parametrize(("options", "overlapping"), OVERLAPS.values(), ids=list(OVERLAPS))
def test_arrays_that_overlap_are_refused_before_the_step(options, overlapping):
    env = rl.BatchEnv(4, seed=1, **options)
    out, actions = env.step(env.sample()), np.zeros(1000, np.int64)[:4]
    before = [env.position(at) for at in range(4)]
    with pytest.raises(stb.InvalidArgumentError, match="overlap"):
        env.step(env.sample(out=actions), out=overlapping(actions, out))
    assert [env.position(at) for at in range(4)] == before
    env.step(actions, out=out)


def test_an_array_that_overlaps_itself_is_refused_before_the_step():
    env = rl.BatchEnv(4, seed=1, observation="dict")
    out = env.step(env.sample())
    before = [env.position(at) for at in range(4)]
    with pytest.raises(stb.InvalidArgumentError, match="contiguous"):
        env.step(env.sample(), out=with_mask(out, as_strided(out[1].astype(bool), out[1].shape, (0, 1))))
    assert [env.position(at) for at in range(4)] == before
