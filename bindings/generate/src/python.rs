//! The sections for Python.

use crate::Section;

pub fn sections() -> Vec<Section> {
    Vec::new()
}
