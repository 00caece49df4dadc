//! The source keeps to the layers in `docs/architecture.md`, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

/// A Rust path, such as `["crate", "board", "Cell"]`.
type Names = Vec<String>;

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn paths_in_file(file: &Path) -> Vec<Names> {
    paths(std::fs::read_to_string(file).unwrap().parse().unwrap(), &[])
}

/// Every path in some code, whether it is in a `use`, in an expression or in a macro. Inside the
/// braces of a `use`, `prefix` is the path that came before them.
fn paths(code: TokenStream, prefix: &[String]) -> Vec<Names> {
    let tokens: Vec<_> = code.into_iter().collect();
    let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.to_string() == text);
    let (mut found, mut path) = (Vec::new(), prefix.to_vec());
    for (at, token) in tokens.iter().enumerate() {
        match token {
            // `pub(in crate::solver)` names a module, but imports nothing from it.
            TokenTree::Group(_) if at >= 1 && is(at - 1, "pub") => {}
            TokenTree::Group(group) if at >= 2 && is(at - 2, "mod") => {
                // In a module written inside a file, such as its tests, `super` is that file.
                for mut inner in paths(group.stream(), &[]) {
                    if inner[0] == "super" {
                        inner[0] = "self".into();
                    }
                    found.push(inner);
                }
            }
            TokenTree::Group(group) => found.extend(paths(group.stream(), &path)),
            TokenTree::Punct(punct) if punct.as_char() == ':' => continue,
            _ => {
                path.push(token.to_string());
                if matches!(token, TokenTree::Ident(_)) && is(at + 1, ":") && is(at + 2, ":") {
                    continue;
                }
                if path.len() > 1 && !is(at, ",") {
                    found.push(path);
                }
            }
        }
        path = prefix.to_vec();
    }
    found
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
            _ if is_module && (child.is_dir() || file_of(&child).is_file()) => module = child,
            _ if name == &path[0] => return None,
            _ if module.is_dir() => {
                // A folder's `mod.rs` may only pass the item on from one of the folder's files.
                let root = file_of(&module);
                let is_export = |path: &Names| {
                    path.last() == Some(name) && file_of(&module.join(&path[0])).is_file()
                };
                let export = paths_in_file(&root).into_iter().find(is_export);
                return export.map_or(Some(root.clone()), |path| resolve(&root, &path));
            }
            _ => break,
        }
    }
    Some(file_of(&module))
}

fn file_of(module: &Path) -> PathBuf {
    if module == Path::new("src") {
        module.join("lib.rs")
    } else if module.is_dir() {
        module.join("mod.rs")
    } else {
        module.with_extension("rs")
    }
}

fn imports() -> Imports {
    let mut imports = Imports::new();
    for file in source_files(Path::new("src")) {
        let paths = paths_in_file(&file);
        let used = paths.iter().filter_map(|path| resolve(&file, path));
        imports.insert(file.clone(), used.filter(|other| *other != file).collect());
    }
    imports
}

#[test]
fn every_form_of_import_is_seen() {
    let code = r#"
        pub(crate) use a::{b::{C, D}, e::*};
        pub(in crate::hidden) fn f(x: crate::G) {
            use super::H; // crate::Comment
            println!("crate::Text {}", crate::i::j());
        }
        mod tests { use super::super::K; }
    "#;
    let found: Vec<_> =
        paths(code.parse().unwrap(), &[]).iter().map(|path| path.join("::")).collect();
    assert_eq!(
        found.join(" "),
        "a::b::C a::b::D a::e::* crate::G super::H crate::i::j self::super::K"
    );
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
    let imports = imports();
    let mut in_a_circle = Vec::new();
    for (file, imported) in &imports {
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(imported));
        while let Some(other) = pending.pop() {
            if reached.insert(other) {
                pending.extend(&imports[other]);
            }
        }
        if reached.contains(file) {
            in_a_circle.push(file);
        }
    }
    assert!(in_a_circle.is_empty(), "these files are in a circle: {in_a_circle:#?}");
}
