//! What all games of a stepper have in common.

use std::sync::Arc;

use crate::base::work::Instructions;
use crate::game::position::Position;
use crate::model::Model;

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub model: Arc<Model>,
    pub start: Position,
    pub instructions: Instructions,
}
