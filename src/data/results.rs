//! Results as data. Every entry of a list has the same fields, so that a data frame takes it as it is.

use serde::{Serialize, Serializer};

use crate::base::error::{Error, ErrorCode};
use crate::base::reason::{Fact, Reason};
use crate::game::action::Action;
use crate::game::dice::Faces;
use crate::game::event::EventKind;
use crate::game::format::Format;
use crate::game::rules::Rules;
use crate::game::tiles::Tiles;
use crate::solve::exact::Fraction;

/// Declares the form of a result, with each field's type and where it comes from, and lets the result be written in it.
macro_rules! forms {
    ($(#[$help:meta] $Form:ident of $Result:ty as $it:ident { $($(#[$meta:meta])* $field:ident: $Type:ty = $value:expr,)+ })+) => {$(
        #[$help]
        #[derive(Clone, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        #[allow(missing_docs, reason = "the result's own fields say the rest")]
        pub struct $Form {
            $($(#[$meta])* pub $field: $Type,)+
        }

        impl From<&$Result> for $Form {
            fn from($it: &$Result) -> Self {
                Self { $($field: $value,)+ }
            }
        }

        impl Serialize for $Result {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $Form::from(self).serialize(serializer)
            }
        }
    )+};
}

forms! {
    /// A roll in a game.
    Roll of crate::Roll as it {
        faces: Faces = it.faces,
        total: u8 = it.total,
        /// Whether it has no answer, and so has ended the turn.
        blocked: bool = it.blocked,
    }

    /// Rolls that the rules cannot tell apart.
    Outcome of crate::Outcome as it {
        /// The first of these rolls, which stands for all of them.
        faces: Faces = it.faces,
        total: u8 = it.total,
        /// How many of the equally likely rolls they are.
        ways: u32 = it.ways,
        probability: f64 = it.probability,
    }

    /// One entry of a game's history. The fields of the other kinds are null.
    Event of crate::Event as it {
        #[cfg_attr(feature = "schema", schemars(extend("enum" = ["roll", "shut", "turn_end"])))]
        kind: &'static str = match it.kind {
            EventKind::Roll { .. } => "roll",
            EventKind::Shut { .. } => "shut",
            EventKind::TurnEnd { .. } => "turn_end",
        },
        player: u8 = it.player,
        round: u32 = it.round,
        /// That player's open tiles afterwards.
        open: Tiles = it.open,
        faces: Option<Faces> = roll_of(it).map(|(roll, _)| roll.faces),
        total: Option<u8> = roll_of(it).map(|(roll, _)| roll.total),
        blocked: Option<bool> = roll_of(it).map(|(roll, _)| roll.blocked),
        /// Whether the caller gave the faces, and not the seed.
        supplied: Option<bool> = roll_of(it).map(|(_, supplied)| supplied),
        tiles: Option<Tiles> = if let EventKind::Shut { tiles } = it.kind { Some(tiles) } else { None },
        score: Option<u64> = if let EventKind::TurnEnd { score } = it.kind { Some(score) } else { None },
    }

    /// A legal action and what it is worth.
    Choice of crate::Choice as it {
        action: Action = it.action,
        /// The value afterwards, with best play from there on.
        value: f64 = it.value,
        /// How much worse that is than the best choice: never negative, and 0 for a tie.
        loss: f64 = it.loss,
        best: bool = it.best,
    }

    /// A choice of a hint, and what follows from it if the mover plays the rest of its turn as advised.
    Advice of crate::Advice as it {
        action: Action = it.action,
        /// The mover's share afterwards or, for a single player, the expected score.
        value: f64 = it.value,
        /// How much worse that is than the best choice.
        loss: f64 = it.loss,
        /// Whether it is the best choice, or ties with it.
        best: bool = it.best,
        /// How bad that loss is.
        severity: crate::Severity = it.severity,
        /// The chance that the mover's next roll has no answer.
        block_probability: f64 = it.block_probability,
        /// The chance that this turn shuts the box.
        shut_probability: f64 = it.shut_probability,
        /// The mean score of this turn.
        expected_score: f64 = it.expected_score,
        /// Why the first choice is better than this one or, for the first, than the next. The wording may change.
        sentence: String = it.sentence.clone(),
    }

    /// A decision that a strategy gets wrong in a solo turn.
    Mistake of crate::Mistake as it {
        open: Tiles = it.position.open(),
        /// The roll to answer, or null if the choice is the number of dice.
        faces: Option<Faces> = it.position.faces(),
        action: Action = it.action,
        best: Action = it.best,
        /// How much it costs by the objective, each time.
        loss: f64 = it.loss,
        /// The chance that a turn gets here and does this.
        probability: f64 = it.probability,
    }

    /// How a strategy does in one turn.
    Evaluation of crate::Evaluation as it {
        expected_score: f64 = it.expected_score,
        shut_probability: f64 = it.shut_probability,
        /// Each score that can occur, with its probability.
        distribution: ByScore<f64> = ByScore(it.distribution.clone()),
        /// How much worse the value is than with best play: never negative.
        regret: f64 = it.regret,
        /// The decisions that add most to the regret, the worst first.
        mistakes: Vec<Mistake> = it.mistakes.iter().map(Mistake::from).collect(),
        /// What the value, the regret and the mistakes are measured by.
        objective: String = it.objective.name().to_owned(),
        /// What the strategy can expect by that objective.
        value: f64 = it.value,
        /// The mean number of rolls in a turn. A roll that blocks counts.
        expected_rolls: f64 = it.expected_rolls,
        /// If it was asked for: the chance that a turn gets to each box, by its index.
        reach: Option<Vec<f64>> = it.reach.clone(),
    }

    /// How a match ends. All but the shares is for seat 0.
    MatchEvaluation of crate::MatchEvaluation as it {
        win: f64 = it.win,
        draw: f64 = it.draw,
        loss: f64 = it.loss,
        /// The share of seat 0.
        equity: f64 = it.equity(),
        /// Each seat's chance to win, a win among k counting 1/k. They add up to 1.
        shares: Vec<f64> = it.shares().to_vec(),
    }

    /// The scores of many solo games.
    Simulation of crate::Simulation as it {
        games: u64 = it.games(),
        mean: f64 = it.mean(),
        /// That of the mean; null for a single game.
        standard_error: Option<f64> = defined(it.standard_error()),
        shut_rate: f64 = it.shut_rate(),
        /// Each score that occurred, with the number of games that had it.
        histogram: ByScore<u64> = ByScore(it.histogram().to_vec()),
        /// Null for a sum over several seeds.
        seed: Option<String> = it.seed().map(|seed| seed.to_string()),
        rules: Rules = *it.rules(),
        /// The name of the strategy in each seat.
        strategies: Vec<String> = it.strategies().to_vec(),
        /// Which games were played.
        parts: Vec<crate::Part> = it.parts().to_vec(),
        /// Where the games started, unless that is the start of a game.
        position: Option<crate::Position> = it.position().copied(),
    }

    /// The results of many matches.
    MatchSimulation of crate::MatchSimulation as it {
        games: u64 = it.games(),
        /// For each seat, how many it won alone.
        wins: Vec<u64> = it.wins().to_vec(),
        /// For each seat, how many wins it shared.
        draws: Vec<u64> = it.draws().to_vec(),
        /// For each seat, how many wins it shared among two players, among three, and so on.
        ties: Vec<Vec<u64>> = it.ties().to_vec(),
        /// The share of seat 0.
        equity: f64 = it.equity(),
        /// That of the equity; null for a single match.
        standard_error: Option<f64> = defined(it.standard_error()),
        /// That of each seat's share.
        standard_errors: Vec<Option<f64>> = it.standard_errors().into_iter().map(defined).collect(),
        /// Each seat's part of all wins, a win among k counting 1/k. They add up to 1.
        shares: Vec<f64> = it.shares(),
        /// Null for a sum over several seeds.
        seed: Option<String> = it.seed().map(|seed| seed.to_string()),
        rules: Rules = *it.rules(),
        /// The name of the strategy in each seat.
        strategies: Vec<String> = it.strategies().to_vec(),
        /// Which games were played.
        parts: Vec<crate::Part> = it.parts().to_vec(),
        /// Where the games started, unless that is the start of a game.
        position: Option<crate::Position> = it.position().copied(),
        format: Format = it.format(),
    }

    /// One roll or move of a reviewed game.
    ReviewStep of crate::ReviewStep as it {
        player: u8 = it.position.player(),
        round: u32 = it.position.round(),
        /// The mover's tiles before it.
        open: Tiles = it.position.open(),
        /// What the dice showed, if it was a roll.
        faces: Option<Faces> = it.faces,
        action: Action = it.action,
        best: Action = it.best,
        loss: f64 = it.loss,
        /// How much better than the average that roll was for the player; 0 for a move.
        luck: f64 = it.luck,
        /// Afterwards: the value of the player's turn, or in a match the share of seat 0.
        value: f64 = it.value,
        /// Whether more than one action was legal.
        had_choice: bool = it.had_choice,
        /// How bad the loss is.
        severity: crate::Severity = it.severity,
        /// The total that this step has rolled or answered.
        roll: u8 = it.faces.or(it.position.faces()).map_or(0, Faces::total),
        /// The position before it.
        position: crate::Position = it.position,
    }

    /// One seat's totals in a review.
    PlayerReview of crate::PlayerReview as it {
        start: f64 = it.start,
        luck: f64 = it.luck,
        loss: f64 = it.loss,
        result: f64 = it.result,
    }

    /// A game split into luck and losses.
    Review of crate::Review as it {
        unit: String = it.unit.to_owned(),
        players: Vec<PlayerReview> = it.players.iter().map(PlayerReview::from).collect(),
        steps: Vec<ReviewStep> = it.steps.iter().map(ReviewStep::from).collect(),
        /// Whether the values are those of best play. If not, they are the expert's.
        exact: bool = it.exact,
    }

    /// Why a call was refused.
    Refusal of Error as it {
        code: ErrorCode = it.code(),
        message: String = it.message().to_owned(),
        reason: Option<Reason> = it.reason(),
        details: Details = Details(it.details().map(|(name, fact)| (name, fact.clone())).collect()),
    }
}

fn roll_of(event: &crate::Event) -> Option<(crate::Roll, bool)> {
    if let EventKind::Roll { roll, supplied } = event.kind { Some((roll, supplied)) } else { None }
}

/// JSON has no NaN.
fn defined(value: f64) -> Option<f64> {
    (!value.is_nan()).then_some(value)
}

/// An object whose keys are scores, rising.
#[derive(Clone)]
pub struct ByScore<T>(pub Vec<(u64, T)>);

impl<T: Serialize> Serialize for ByScore<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(score, value)| (score, value)))
    }
}

/// An object with the details of a reason.
#[derive(Clone)]
pub struct Details(pub Vec<(&'static str, Fact)>);

impl Serialize for Details {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, fact)| (name, fact)))
    }
}

/// As a string, since its parts may have any size.
impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}
