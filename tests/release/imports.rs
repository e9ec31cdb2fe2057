//! Modules import one way.

use std::fs;
use std::path::Path;

const ORDER: [&str; 13] = [
    "cube",
    "syntax",
    "value",
    "machine",
    "commands",
    "program",
    "table",
    "challenge",
    "judge",
    "search",
    "report",
    "api",
    "cli",
];

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(files) => files.map(|file| source(&file.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path)
            .or_else(|_| fs::read_to_string(path.with_extension("rs")))
            .unwrap(),
    }
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    for (place, module) in ORDER.iter().enumerate() {
        let source = source(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("src")
                .join(module),
        );
        let mut barred: Vec<String> = ORDER[place + 1..]
            .iter()
            .map(|later| format!("crate::{later}"))
            .collect();
        if *module != "cli" {
            barred.extend(["clap::", "rustyline::"].map(String::from));
        }
        if place < 6 {
            barred.extend(["std::fs", "std::io", "std::env", "std::process"].map(String::from));
        }
        barred.retain(|import| source.contains(import));
        assert!(barred.is_empty(), "{module} uses {barred:?}");
    }
}
