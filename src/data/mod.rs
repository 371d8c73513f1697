//! The one form of every value and result as plain data. docs/data.md describes it.
//!
//! The bindings carry these forms across, and the schema is made from them. The types are no part of the public interface.

mod action;
mod position;
mod results;
#[cfg(feature = "schema")]
mod schema;

pub use results::*;
#[cfg(feature = "schema")]
pub use schema::schema;

/// Any value, result or error of the library, or a list of them, as JSON text.
///
/// ```
/// use shutthebox::{Action, Tiles, to_data};
///
/// assert_eq!(to_data(&[Action::Shut(Tiles::new([3, 5])?)]), r#"[{"kind":"shut","tiles":[3,5]}]"#);
/// # Ok::<(), shutthebox::Error>(())
/// ```
///
/// # Panics
/// If it is given a type from elsewhere that JSON cannot hold.
pub fn to_data(value: &(impl serde::Serialize + ?Sized)) -> String {
    crate::base::json::write(value)
}
