//! Takes out the file, line and column that each panic would have named, and with them the paths of the build.

use std::ops::Range;

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module};

/// A location is four words: the address and the length of its file's name, then its line and column.
const LOCATION_BYTES: usize = 16;

/// Overwrites each location and its file's name with zeros, which compress to almost nothing.
pub fn blank(module: &mut Module) {
    for id in module.data.iter().map(|segment| segment.id()).collect::<Vec<_>>() {
        let segment = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind else { continue };
        let bytes = &mut segment.value;
        let locations = (0..bytes.len())
            .step_by(size_of::<u32>())
            .filter_map(|at| file_name(bytes, address as usize, at).map(|name| [at..at + LOCATION_BYTES, name]));
        for range in locations.flatten().collect::<Vec<_>>() {
            bytes[range].fill(0);
        }
    }
}

/// Where its file's name is, if a location starts `at` this place in a segment that is loaded at `address`.
fn file_name(bytes: &[u8], address: usize, at: usize) -> Option<Range<usize>> {
    let words = bytes.get(at..at + LOCATION_BYTES)?.as_chunks().0;
    let [pointer, length] = [words[0], words[1]].map(|word| u32::from_le_bytes(word) as usize);
    let start = pointer.checked_sub(address)?;
    // Unlike other text, the name in a location has a NUL after it.
    let name = bytes.get(start..=start + length)?.strip_suffix(b".rs\0")?;
    name.iter().all(|byte| !byte.is_ascii_control()).then_some(start..start + length)
}
