//! Fills in the core's forms of data from a caller's structs, which may hold anything.

use shutthebox::data::{self, ByScore};
use shutthebox::{FormatKind, Position, Record, Rules, Tiles};

use crate::boundary::{Result, invalid, list, need, text, variant};
use crate::evaluation::{shutbox_evaluation_parts, shutbox_mistake};
use crate::game::shutbox_event;
use crate::position::shutbox_position;
use crate::records::shutbox_record;
use crate::review::{shutbox_player_review, shutbox_review_parts, shutbox_review_step};
use crate::rules::shutbox_outcome;
use crate::solver::OBJECTIVES;
use crate::values::{shutbox_choice, shutbox_roll};

/// The names of the constants of `shutbox_event_kind`.
const EVENT_KINDS: [&str; 3] = ["roll", "shut", "turn_end"];

pub(crate) fn each<T, Form>(items: &[T], form: impl FnMut(&T) -> Result<Form>) -> Result<Vec<Form>> {
    items.iter().map(form).collect()
}

fn small(number: i32, what: &str) -> Result<u8> {
    u8::try_from(number).map_err(|_| invalid(format!("{what} cannot be {number}")))
}

/// # Safety
/// `position` is NULL or valid.
unsafe fn lent<'a>(position: *const shutbox_position) -> Result<&'a Position> {
    // SAFETY: the caller's promise.
    let position = unsafe { position.as_ref() };
    need!(position);
    Ok(&position.0)
}

impl shutbox_roll {
    pub(crate) fn form(&self) -> Result<data::Roll> {
        Ok(data::Roll { faces: self.faces.read()?, total: self.total, blocked: self.blocked })
    }
}

impl shutbox_outcome {
    pub(crate) fn form(&self) -> Result<data::Outcome> {
        let Self { faces, total, ways, probability } = *self;
        Ok(data::Outcome { faces: faces.read()?, total, ways, probability })
    }
}

impl shutbox_event {
    pub(crate) fn form(&self) -> Result<data::Event> {
        let kind = variant(&EVENT_KINDS, self.kind.into(), "the kind of an event")?;
        let roll = (kind == "roll").then(|| self.roll.form()).transpose()?;
        Ok(data::Event {
            kind,
            player: small(self.player, "the player")?,
            round: small(self.round, "the round")?,
            open: Tiles::from_bits(self.open)?,
            faces: roll.as_ref().map(|roll| roll.faces),
            total: roll.as_ref().map(|roll| roll.total),
            blocked: roll.as_ref().map(|roll| roll.blocked),
            supplied: roll.map(|_| self.supplied),
            tiles: (kind == "shut").then(|| Tiles::from_bits(self.tiles)).transpose()?,
            score: (kind == "turn_end").then_some(self.score),
        })
    }
}

impl shutbox_choice {
    pub(crate) fn form(&self) -> Result<data::Choice> {
        Ok(data::Choice { action: self.action.read()?, value: self.value, loss: self.loss, best: self.best })
    }
}

impl shutbox_record {
    pub(crate) fn form(&self, rules: Rules) -> Result<Record> {
        if !self.found {
            return Err(invalid("the record was not found, so there is none to write".to_owned()));
        }
        let format = variant(FormatKind::ALL, self.format.into(), "the kind of format")?;
        Ok(Record::new(rules, format, Tiles::from_bits(self.open)?)?)
    }
}

impl shutbox_mistake {
    /// # Safety
    /// Its position is NULL or valid.
    pub(crate) unsafe fn form(&self) -> Result<data::Mistake> {
        // SAFETY: the caller's promise.
        let position = unsafe { lent(self.position) }?;
        Ok(data::Mistake {
            open: position.open(),
            faces: position.faces(),
            action: self.action.read()?,
            best: self.best.read()?,
            loss: self.loss,
            probability: self.probability,
        })
    }
}

impl shutbox_evaluation_parts {
    /// # Safety
    /// Each pointer in it is NULL or valid.
    pub(crate) unsafe fn form(&self) -> Result<data::Evaluation> {
        // SAFETY: the caller's promise.
        let (distribution, mistakes, reach) = unsafe {
            (
                list(self.distribution, self.distribution_length, "distribution")?,
                each(list(self.mistakes, self.mistakes_length, "mistakes")?, |it| it.form())?,
                list(self.reach, self.reach_length, "reach")?,
            )
        };
        Ok(data::Evaluation {
            expected_score: self.expected_score,
            shut_probability: self.shut_probability,
            distribution: ByScore(distribution.iter().map(|it| (it.score, it.probability)).collect()),
            regret: self.regret,
            mistakes,
            objective: variant(&OBJECTIVES, self.objective.into(), "the objective")?.to_owned(),
            value: self.value,
            expected_rolls: self.expected_rolls,
            reach: (!reach.is_empty()).then(|| reach.to_vec()),
        })
    }
}

impl shutbox_review_step {
    /// # Safety
    /// Its position is NULL or valid.
    pub(crate) unsafe fn form(&self) -> Result<data::ReviewStep> {
        Ok(data::ReviewStep {
            player: small(self.player, "the player")?,
            round: small(self.round, "the round")?,
            // SAFETY: the caller's promise.
            open: unsafe { lent(self.position) }?.open(),
            faces: (self.faces.count > 0).then(|| self.faces.read()).transpose()?,
            action: self.action.read()?,
            best: self.best.read()?,
            loss: self.loss,
            luck: self.luck,
            value: self.value,
            had_choice: self.had_choice,
        })
    }
}

impl shutbox_player_review {
    pub(crate) fn form(&self) -> data::PlayerReview {
        data::PlayerReview { start: self.start, luck: self.luck, loss: self.loss, result: self.result }
    }
}

impl shutbox_review_parts {
    /// # Safety
    /// Each pointer in it is NULL or valid.
    pub(crate) unsafe fn form(&self) -> Result<data::Review> {
        // SAFETY: the caller's promise.
        unsafe {
            Ok(data::Review {
                unit: text(self.unit, "unit")?.to_owned(),
                players: list(self.players, self.players_length, "players")?.iter().map(|it| it.form()).collect(),
                steps: each(list(self.steps, self.steps_length, "steps")?, |it| it.form())?,
            })
        }
    }
}
