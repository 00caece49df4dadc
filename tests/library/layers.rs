//! The source keeps to the layers in `docs/architecture.md`.

use std::fs::read_to_string;
use std::path::Path;

/// The code of a file, or of all the files in a folder, without comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn each_module_uses_only_those_above_it() {
    let lib = read_to_string("src/lib.rs").unwrap().replace("pub mod ", "mod ");
    let order: Vec<_> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let mut uses = 0;
    for (layer, module) in order.iter().enumerate() {
        let folder = Path::new("src").join(module);
        let code = code(&if folder.is_dir() { folder } else { folder.with_extension("rs") });
        for path in code.split("crate::").skip(1) {
            let is_name = |c: char| c.is_alphanumeric() || c == '_';
            let names = match path.strip_prefix('{') {
                Some(list) => list.split('}').next(),
                None => path.split(|c| !is_name(c)).next(),
            };
            for used in names.unwrap().split(", ") {
                // The macro in `keyword` is expanded in later modules, so it may name `error`.
                let is_allowed = order[..=layer].contains(&used) || used == "error";
                assert!(is_allowed, "{module} uses {used}");
                uses += 1;
            }
        }
    }
    assert!(uses > 100);
}
