//! The one stepper: many games side by side, with no history. Simulations and environments both run on it.
//!
//! A seat has a [`Player`](player::Player), or else it is the caller's. A game is *at rest* when it is over or waits for
//! the caller's decision. Any other game is in the queue of the seat that is to move. The stepper goes round the seats,
//! and each plays on in all the games of its queue:
//!
//! ```text
//! begin, act --> the mover's queue --+-- a player plays until the dice pass ---> the next mover's queue, or over
//!                                    +-- the dice are rolled for the caller ---> at rest; if they block, as above
//! ```

mod caller;
mod from_table;
pub(crate) mod player;
pub(crate) mod queues;
pub(crate) mod running;
pub(crate) mod setting;
pub(crate) mod stepper;
pub(crate) mod tables;
mod throws;
