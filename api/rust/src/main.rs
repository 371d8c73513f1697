//! Prints what a crate exports, given its lib.rs. It reads the source, so no compiler's version shows in the result.

mod outline;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::ExitCode;

use syn::{Attribute, Item, UseTree, Visibility};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The items of every module, and the paths by which users reach some of them.
#[derive(Default)]
struct Crate {
    items: Vec<Item>,
    /// From a public path to the name of its definition.
    exports: BTreeMap<String, String>,
}

impl Crate {
    /// `public_path` is `None` for a module that users cannot name.
    fn read_module(&mut self, file: &Path, public_path: Option<&str>) -> Result<()> {
        let text = std::fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
        let items = syn::parse_file(&text).map_err(|error| format!("{}: {error}", file.display()))?.items;
        let is_root = file.ends_with("lib.rs") || file.ends_with("mod.rs");
        let folder = if is_root { file.with_file_name("") } else { file.with_extension("") };
        self.read_items(items, &folder, public_path)
    }

    fn read_items(&mut self, items: Vec<Item>, folder: &Path, public_path: Option<&str>) -> Result<()> {
        for item in items {
            match item {
                Item::Mod(module) if !is_unstable(&module.attrs) => {
                    let path =
                        public_path.filter(|_| is_public(&module.vis)).map(|at| format!("{at}::{}", module.ident));
                    let folder = folder.join(module.ident.to_string());
                    let file = folder.with_extension("rs");
                    match module.content {
                        Some((_, items)) => self.read_items(items, &folder, path.as_deref())?,
                        None if file.exists() => self.read_module(&file, path.as_deref())?,
                        None => self.read_module(&folder.join("mod.rs"), path.as_deref())?,
                    }
                }
                Item::Use(import) if is_public(&import.vis) && !is_unstable(&import.attrs) => {
                    if let Some(path) = public_path {
                        self.export(&import.tree, path)?;
                    }
                }
                item => {
                    if let Some((path, name)) = public_path.zip(outline::public_name(&item)) {
                        self.exports.insert(format!("{path}::{name}"), name);
                    }
                    self.items.push(item);
                }
            }
        }
        Ok(())
    }

    fn export(&mut self, tree: &UseTree, path: &str) -> Result<()> {
        let (name, alias) = match tree {
            UseTree::Path(step) => return self.export(&step.tree, path),
            UseTree::Group(group) => return group.items.iter().try_for_each(|tree| self.export(tree, path)),
            UseTree::Glob(_) => return Err(format!("{path} exports `*`; name each item").into()),
            UseTree::Name(leaf) => (&leaf.ident, &leaf.ident),
            UseTree::Rename(leaf) => (&leaf.ident, &leaf.rename),
        };
        self.exports.insert(format!("{path}::{alias}"), name.to_string());
        Ok(())
    }

    fn report(&self) -> Result<String> {
        let exported: BTreeSet<&String> = self.exports.values().collect();
        let hidden: BTreeSet<String> =
            self.items.iter().filter_map(outline::type_name).filter(|name| !exported.contains(name)).collect();
        let mut report = String::new();
        for (path, name) in &self.exports {
            let found: Vec<_> =
                self.items.iter().filter(|item| outline::public_name(item).as_ref() == Some(name)).collect();
            let [definition] = found[..] else {
                return Err(format!("{path} needs one public definition of {name}, but has {}", found.len()).into());
            };
            let members: BTreeSet<_> =
                self.items.iter().flat_map(|item| outline::members(item, name, &hidden)).collect();
            report += &format!("// {path}\n{}{}\n", outline::definition(definition), String::from_iter(members));
        }
        report += "// What each named_enum! above declares\n";
        report.extend(self.items.iter().filter_map(outline::enum_macro));
        Ok(report)
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Whether the item is there only for tests or under the feature that promises nothing.
fn is_unstable(attributes: &[Attribute]) -> bool {
    attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok()).any(|list| {
        list.path.is_ident("cfg") && ["test", "feature = \"unstable-parts\""].contains(&&*list.tokens.to_string())
    })
}

fn run() -> Result<String> {
    let root = std::env::args_os().nth(1).ok_or("give the path of lib.rs")?;
    let mut source = Crate::default();
    source.read_module(Path::new(&root), Some("shutthebox"))?;
    source.report()
}

fn main() -> ExitCode {
    match run() {
        Ok(report) => print!("{report}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
