//! Large allocations, which are refused where a plain one would abort the process.

use bytemuck::Zeroable;

use super::error::{Error, ErrorCode, Result};

/// An empty list with room for `length` items.
///
/// # Errors
/// [`ErrorCode::TooLarge`] if the system does not give that much memory.
pub fn with_room<T>(length: u64) -> Result<Vec<T>> {
    let mut list = Vec::new();
    match usize::try_from(length).is_ok_and(|length| list.try_reserve_exact(length).is_ok()) {
        true => Ok(list),
        false => Err(lack_of(length.saturating_mul(size_of::<T>() as u64))),
    }
}

/// Makes room for `more` items at the end of a list.
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    list.try_reserve(more).map_err(|_| lack_of((list.len() + more) as u64 * size_of::<T>() as u64))
}

/// A list of zeros. The system backs its pages only once they are written.
pub(crate) fn zeroed<T: Zeroable>(length: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| lack_of(length as u64 * size_of::<T>() as u64))
}

pub(crate) fn filled<T: Clone>(item: T, length: usize) -> Result<Vec<T>> {
    let mut list = with_room(length as u64)?;
    list.resize(length, item);
    Ok(list)
}

pub(crate) fn lack_of(bytes: u64) -> Error {
    let mebibytes = bytes.div_ceil(1 << 20);
    Error::formatted(
        ErrorCode::TooLarge,
        format_args!("there is no memory for the {mebibytes} MiB that this takes; free some, or ask for less"),
    )
}
