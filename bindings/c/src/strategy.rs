//! Strategies: a caller's own, or a bot or solver that stands in for one.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use shutthebox::{Error, ErrorCode, Policy, Position, Sight, Strategy, Tabulated};

use crate::bot::shutbox_bot;
use crate::boundary::{Buffer, Failure, Result, clone, derive, give, guard, invalid, list, need, put, text, variant};
use crate::game::shutbox_game;
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::solver::shutbox_solver;
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_action_probability, to_policy};

/// How much of a position a callback depends on. The less, the cheaper exact analysis is: the mover's tiles and roll;
/// also the round, the lead and a box still in play; or anything.
#[repr(C)]
pub enum shutbox_sight {
    SHUTBOX_SIGHT_OWN_BOX = 0,
    SHUTBOX_SIGHT_STANDING = 1,
    SHUTBOX_SIGHT_EVERYTHING = 2,
}

/// Writes the action to take in `position`, which lives for this call only, and returns 0; all else is a failure.
pub type shutbox_choose = Option<
    unsafe extern "C" fn(user: *mut c_void, position: *const shutbox_position, action: *mut shutbox_action) -> i32,
>;

/// As `shutbox_choose`, but writes a probability for each of the `count` legal `actions`. They start at 0.
pub type shutbox_weigh = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        position: *const shutbox_position,
        actions: *const shutbox_action,
        count: usize,
        probabilities: *mut f64,
    ) -> i32,
>;

struct Callback<F> {
    answer: F,
    sight: Sight,
    name: String,
}

// SAFETY: the core asks a callback only on the thread that made the call, and the header leaves it to the caller
// whether several threads may make such calls.
unsafe impl<F> Send for Callback<F> {}
// SAFETY: likewise.
unsafe impl<F> Sync for Callback<F> {}

impl<F: Fn(&Position) -> Result<Policy>> Strategy for Callback<F> {
    fn policy(&self, position: &Position) -> shutthebox::Result<Policy> {
        (self.answer)(position).map_err(Failure::into_error)
    }

    fn sight(&self) -> Sight {
        self.sight
    }

    fn name(&self) -> String {
        self.name.clone()
    }
}

fn succeeded(returned: i32) -> Result {
    if returned == 0 {
        Ok(())
    } else {
        Err(Error::new(ErrorCode::StrategyFailed, format!("the callback returned {returned}")).into())
    }
}

fn from_callback(sight: i32, answer: impl Fn(&Position) -> Result<Policy> + 'static) -> Result<shutbox_strategy> {
    // A C function has no name, and its address says nothing about its `user`. So no two callbacks pass for the same.
    static MADE: AtomicU64 = AtomicU64::new(1);
    let sight = variant(&[Sight::OwnBox, Sight::Standing, Sight::Everything], sight.into(), "the sight")?;
    let name = format!("callback {}", MADE.fetch_add(1, Ordering::Relaxed));
    Ok(shutbox_strategy(Arc::new(Callback { answer, sight, name })))
}

/// A way to play. Immutable: threads may share it, if they may call its callback.
#[derive(Clone)]
pub struct shutbox_strategy(pub(crate) Arc<dyn Strategy>);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_clone(
    original: Option<&shutbox_strategy>,
    copy: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the strategy. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_free(strategy: Option<Box<shutbox_strategy>>) {
    drop(strategy);
}

/// Makes a strategy that asks `choose`, on the thread that uses it, and checks each answer. `user` must outlive every
/// copy. `sight` is a `shutbox_sight`. The callback is not asked how many dice to roll where there is no choice. No
/// answer is kept between calls. A callback that gives different answers to one question is asked at each decision in
/// play and simulation, and refused in exact analysis.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_new(
    choose: shutbox_choose,
    user: *mut c_void,
    sight: i32,
    strategy: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    guard(|| {
        need!(choose, strategy);
        let answer = move |position: &Position| {
            let mut action = shutbox_action { kind: -1, dice: 0, tiles: 0 };
            // SAFETY: the caller vouched for the callback and its data.
            succeeded(unsafe { choose(user, shutbox_position::borrowed(position), &mut action) })?;
            action.read().map(Policy::from)
        };
        give(strategy, from_callback(sight, answer)?)
    })
}

/// As `shutbox_strategy_new`, for a strategy that draws its action.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_new_mixed(
    weigh: shutbox_weigh,
    user: *mut c_void,
    sight: i32,
    strategy: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    guard(|| {
        need!(weigh, strategy);
        let answer = move |position: &Position| {
            let legal = position.actions();
            let (actions, mut shares): (Vec<_>, Vec<_>) =
                legal.iter().map(|&action| (shutbox_action::from(action), 0.0)).unzip();
            // SAFETY: the caller vouched for the callback and its data.
            succeeded(unsafe {
                weigh(user, shutbox_position::borrowed(position), actions.as_ptr(), legal.len(), shares.as_mut_ptr())
            })?;
            Ok(Policy::mixed(legal.into_iter().zip(shares))?)
        };
        give(strategy, from_callback(sight, answer)?)
    })
}

/// Makes a copy of a callback's strategy that goes by `name`. Simulations add up only if their strategies have the same
/// names, and until it is named each callback has a name of its own, such as "callback 3".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_strategy_named(
    strategy: Option<&shutbox_strategy>,
    name: *const c_char,
    copy: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    derive(strategy, copy, |strategy| {
        let (name, named) = (unsafe { text(name, "name") }?.to_owned(), Arc::clone(&strategy.0));
        if !named.is_callback() {
            return Err(invalid(format!("only a callback can be named, and {} is none", named.name())));
        }
        let (sight, answer) = (named.sight(), move |position: &Position| Ok(named.policy(position)?));
        Ok(shutbox_strategy(Arc::new(Callback { answer, sight, name })))
    })
}

/// Makes a strategy that plays as `bot`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_from_bot(
    bot: Option<&shutbox_bot>,
    strategy: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    derive(bot, strategy, |bot| Ok(shutbox_strategy(Arc::new(bot.0.clone()))))
}

/// Makes a strategy that plays the first of the best choices of `solver`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_from_solver(
    solver: Option<&shutbox_solver>,
    strategy: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    derive(solver, strategy, |solver| Ok(shutbox_strategy(Arc::new(solver.0.clone()))))
}

/// Makes a snapshot of a strategy that sees its own box only: a table of its answers, which needs its callback no more.
/// It refuses one that gives different answers to one question. For up to 15 tiles with two dice.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_tabulate(
    strategy: Option<&shutbox_strategy>,
    rules: Option<&shutbox_rules>,
    table: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, rules, table);
        give(table, shutbox_strategy(Arc::new(Tabulated::new(rules.0, &*strategy.0)?)))
    })
}

/// The action that `strategy` takes now.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_choose(
    strategy: Option<&shutbox_strategy>,
    game: Option<&shutbox_game>,
    action: Option<&mut MaybeUninit<shutbox_action>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, game, action);
        put(action, game.0.choose(&*strategy.0)?.into())
    })
}

/// Lists each action that `strategy` may take in `position`, with its probability.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_strategy_policy(
    strategy: Option<&shutbox_strategy>,
    position: Option<&shutbox_position>,
    policy: *mut shutbox_action_probability,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, position);
        unsafe { Buffer::new(policy, capacity, count) }.fill(to_policy(&position.0.ask(&*strategy.0)?))
    })
}

/// # Safety
/// `strategies` is NULL or points to `seats` pointers, each NULL or valid.
pub(crate) unsafe fn read_seats<'a>(
    strategies: *const *const shutbox_strategy,
    seats: usize,
) -> Result<Vec<&'a dyn Strategy>> {
    let each = unsafe { list(strategies.cast::<Option<&shutbox_strategy>>(), seats, "strategies") }?;
    each.iter().map(|strategy| strategy.map(|it| &*it.0).ok_or_else(|| Failure::null("one of strategies"))).collect()
}

/// Plays `game` to its end, with one strategy for each seat. If one fails, the game is as it was before the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_play(
    game: *mut shutbox_game,
    strategies: *const *const shutbox_strategy,
    seats: usize,
) -> shutbox_status {
    guard(|| {
        let (pointer, game) = (game, unsafe { game.as_ref() });
        need!(game);
        // On a copy, since a callback may look at the game.
        let mut copy = game.0.clone();
        copy.play(&unsafe { read_seats(strategies, seats) }?)?;
        unsafe { (*pointer).0 = copy };
        Ok(())
    })
}
