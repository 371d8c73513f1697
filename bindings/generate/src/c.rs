//! The sections for C and C++.

use crate::Section;

pub fn sections() -> Vec<Section> {
    Vec::new()
}
