//! Each folder of the core uses only those that `lib.rs` declares in an earlier paragraph.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What some code names at the crate's root, to which `to_root` is its relative path.
fn names_at_root<'a>(code: &'a str, to_root: &str) -> Vec<&'a str> {
    // In a module of tests, `super` is the file itself.
    let before_tests = code.split("#[cfg(test)]").next().unwrap();
    let paths = code.split("crate::").skip(1).chain(before_tests.split(to_root).skip(1));
    let names_in = |path: &'a str| match path.starts_with('{') {
        true => path.split(';').next().unwrap().split(',').filter_map(|item| words(item).next()).collect(),
        false => words(path).take(1).collect::<Vec<_>>(),
    };
    paths.flat_map(names_in).collect()
}

#[test]
fn a_folder_uses_only_earlier_layers() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap().replace('\r', "");
    let mut layers = HashMap::new();
    for (layer, group) in root.split("\n\n").enumerate() {
        let declared = group.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
        layers.extend(declared.map(|name| (name.trim_end_matches(';'), layer)));
    }
    let order = ["base", "game", "model", "policy", "play", "analysis", "rl", "data"];
    assert!(order.windows(2).all(|pair| layers[pair[0]] < layers[pair[1]]));
    assert_eq!((layers["solve"], layers.len()), (layers["play"], order.len() + 1));

    // A name that the root exports counts as its folder.
    let mut folders = HashMap::new();
    for export in root.split("pub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let folder = names.next().unwrap();
        folders.extend(names.map(|name| (name, folder)));
    }
    folders.extend(layers.keys().map(|&folder| (folder, folder)));
    assert_eq!((folders["Rules"], folders["Solver"]), ("game", "solve"));

    let mut faults = Vec::new();
    for (&folder, &layer) in &layers {
        for file in files(&source.join(folder)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            let depth = file.strip_prefix(&source).unwrap().iter().count() - usize::from(file.ends_with("mod.rs"));
            for name in names_at_root(&code, &"super::".repeat(depth)) {
                if folders[name] != folder && layers[folders[name]] >= layer {
                    faults.push(format!("{} uses {name} of {}", file.display(), folders[name]));
                }
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
