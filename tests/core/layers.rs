//! The core's modules use only their own layer and those before it, as `lib.rs` groups them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn no_module_uses_a_later_layer() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let mut modules = HashMap::new();
    for (layer, group) in root.split("\n\n").enumerate() {
        let declared = group.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
        modules.extend(declared.map(|name| (name.trim_end_matches(';'), layer)));
    }
    // A name that the root exports counts as its module.
    let mut layers = modules.clone();
    for export in root.split("pub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let layer = modules[names.next().unwrap()];
        layers.extend(names.map(|name| (name, layer)));
    }
    assert!(layers["tiles"] < layers["Rules"] && layers["Game"] < layers["solver"] && layers["bot"] < layers["rl"]);

    for (module, &layer) in &modules {
        for file in files(&source.join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for used in code.flat_map(|line| line.split("crate::").skip(1)).filter_map(|path| words(path).next()) {
                assert!(layers[used] <= layer, "{} uses {used}, which is in a later layer", file.display());
            }
        }
    }
}
