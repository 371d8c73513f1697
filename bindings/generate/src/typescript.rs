//! The sections for TypeScript.

use crate::Section;

pub fn sections() -> Vec<Section> {
    Vec::new()
}
