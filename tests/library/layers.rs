//! The source keeps to the layers in `docs/architecture.md`, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The paths in a file's `use` statements, as lists of names.
fn uses(file: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(file).unwrap().replace("\npub use ", "\nuse ");
    let mut paths = Vec::new();
    for statement in text.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (prefix, items) = statement.split_once('{').unwrap_or(("", statement));
        for item in items.trim_end_matches('}').split(',').map(str::trim) {
            paths.push(format!("{prefix}{item}").split("::").map(String::from).collect());
        }
    }
    paths
}

/// The file in which a path's item is declared, if it is one of ours.
fn resolve(file: &Path, path: &[String]) -> Option<PathBuf> {
    let is_root = file.ends_with("mod.rs") || file.ends_with("lib.rs");
    let mut module = if is_root { file.parent()?.to_owned() } else { file.with_extension("") };
    for name in path {
        // Some file systems would take the type `Layout` for the module `layout`.
        let (child, is_module) = (module.join(name), name.starts_with(char::is_lowercase));
        match name.as_str() {
            "crate" => module = "src".into(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if is_module && child.is_dir() => module = child,
            _ if is_module && child.with_extension("rs").is_file() => {
                return Some(child.with_extension("rs"));
            }
            _ if name == &path[0] => return None,
            _ => {
                let root =
                    module.join(if module == Path::new("src") { "lib.rs" } else { "mod.rs" });
                let passed_on = uses(&root).into_iter().find(|path| path.last() == Some(name));
                return passed_on.map_or(Some(root.clone()), |path| resolve(&root, &path));
            }
        }
    }
    None
}

fn imports() -> Imports {
    let of = |file: PathBuf| {
        let imported = uses(&file).iter().filter_map(|path| resolve(&file, path)).collect();
        (file, imported)
    };
    source_files(Path::new("src")).into_iter().map(of).collect()
}

#[test]
fn each_module_uses_only_those_above_it() {
    let lib = std::fs::read_to_string("src/lib.rs").unwrap().replace("pub mod ", "mod ");
    let order: Vec<_> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let layer = |file: &Path| {
        let module = Path::new(file.iter().nth(1).unwrap()).file_stem().unwrap();
        order.iter().position(|name| module == *name).unwrap_or(order.len())
    };
    let imports = imports();
    assert!(imports[Path::new("src/game/state.rs")].contains(Path::new("src/board/layout.rs")));
    for (file, imported) in &imports {
        for other in imported {
            assert!(layer(other) <= layer(file), "{} uses {}", file.display(), other.display());
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    // Take away each file that imports none of those that are left, until only circles remain.
    let mut left = imports();
    while let Some(file) =
        left.iter().find(|(_, uses)| uses.iter().all(|used| !left.contains_key(used)))
    {
        left.remove(&file.0.clone());
    }
    let is_used = |file: &&PathBuf| left.values().any(|uses| uses.contains(*file));
    assert_eq!(left.keys().filter(is_used).collect::<Vec<_>>(), Vec::<&PathBuf>::new());
}
