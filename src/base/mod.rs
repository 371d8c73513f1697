//! What any part of the library may need, and no rule of the game: errors, limits, threads and progress.

pub(crate) mod error;
pub(crate) mod estimate;
pub(crate) mod interned;
pub(crate) mod json;
pub(crate) mod memory;
pub(crate) mod names;
pub(crate) mod reason;
pub(crate) mod watch;
pub(crate) mod work;
