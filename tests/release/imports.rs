//! Modules import one way: in the order below, and among the files of each folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use itertools::Itertools;
use regex_lite::Regex;

const ORDER: [&str; 16] = [
    "error",
    "html",
    "cube",
    "syntax",
    "value",
    "machine",
    "commands",
    "program",
    "table",
    "challenge",
    "thread",
    "judge",
    "search",
    "report",
    "api",
    "cli",
];

/// What reaches outside the library, and the modules that may use it.
const GUARDED: [(&str, &[&str]); 5] = [
    (
        "std::fs std::env std::process std::net std::os tempfile rustix which etcetera",
        &["challenge", "judge", "cli"],
    ),
    (
        "std::thread std::time::Instant std::time::SystemTime rayon",
        &["judge", "search", "cli"],
    ),
    // The judge's worker process gets its requests there.
    ("std::io::stdin", &["judge", "cli"]),
    (
        "std::io::stdout std::io::stderr std::io::IsTerminal",
        &["cli"],
    ),
    (
        "clap clap_complete rustyline notify ctrlc indicatif terminal_size lsp_server lsp_types ureq",
        &["cli"],
    ),
];

/// The code of each module but the tests, by its path, such as `cli::repl`.
type Sources = BTreeMap<String, String>;

fn read(path: &Path, module: &str, sources: &mut Sources) {
    for file in fs::read_dir(path).unwrap().map(|it| it.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let child = [module, name]
            .iter()
            .filter(|it| !["", "mod"].contains(it))
            .join("::");
        match file.extension() {
            _ if ["tests", "lib", "main"].contains(&name) => {}
            None if file.is_dir() => read(&file, &child, sources),
            Some(it) if it == "rs" => {
                sources.insert(child, code(&fs::read_to_string(&file).unwrap()));
            }
            _ => {}
        }
    }
}

fn sources() -> Sources {
    let mut sources = Sources::new();
    read(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        "",
        &mut sources,
    );
    sources
}

/// Without comments, strings and a last module of tests.
fn code(text: &str) -> String {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let prose = r###"(?s)//[^\n]*|r##".*?"##|r#".*?"#|\br"[^"]*"|'\\?"'|"(\\.|[^"\\])*""###;
    Regex::new(prose).unwrap().replace_all(text, " ").into()
}

/// Every path in the code, with `a::{b, c}` written out.
fn paths(code: &str) -> Vec<String> {
    let innermost = Regex::new(r"([\w:]+::)\{([^{}]*)\}").unwrap();
    let mut code = code.to_owned();
    while innermost.is_match(&code) {
        let spread = |group: &regex_lite::Captures| {
            let items = group[2]
                .split(',')
                .map(str::trim)
                .filter(|it| !it.is_empty());
            items.map(|item| format!("{}{item}", &group[1])).join(", ")
        };
        code = innermost.replace_all(&code, spread).into();
    }
    let path = Regex::new(r"\w+(::\w+)+").unwrap();
    let paths = path
        .find_iter(&code)
        .map(|it| it.as_str().trim_end_matches("::self"));
    paths.map(String::from).collect()
}

fn parent(module: &str) -> &str {
    module.rsplit_once("::").map_or("", |(parent, _)| parent)
}

/// The module that defines what a path names, or `None` for another crate's.
fn resolve(sources: &Sources, from: &str, path: &str) -> Option<String> {
    let mut module = from.to_owned();
    for (place, name) in path.split("::").enumerate() {
        let child = format!("{module}::{name}")
            .trim_start_matches(':')
            .to_owned();
        module = match name {
            "crate" => String::new(),
            "self" => module,
            "super" => parent(&module).into(),
            _ if sources.contains_key(&child) => child,
            _ if place == 0 => return None,
            _ => {
                let statements = sources
                    .get(&module)?
                    .split(';')
                    .filter(|it| it.contains("use "));
                let mut imports = statements.flat_map(paths);
                let origin = imports.find(|it| it.ends_with(&format!("::{name}")));
                return origin.map_or(Some(module.clone()), |it| resolve(sources, &module, &it));
            }
        };
    }
    Some(module)
}

/// The paths that a module uses itself, rather than only passes on.
fn used_paths(code: &str) -> Vec<String> {
    let re_export = Regex::new(r"pub(\(\w+\))? use [^;]*;|mod \w+;").unwrap();
    let own = re_export.replace_all(code, "");
    let names: BTreeSet<&str> = own
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    let passed_on = re_export.find_iter(code).flat_map(|it| paths(it.as_str()));
    let also_used = passed_on.filter(|path| names.contains(path.rsplit(':').next().unwrap()));
    also_used.chain(paths(&own)).unique().collect()
}

/// Pairs of a module and one that it uses.
fn imports(sources: &Sources) -> BTreeSet<(String, String)> {
    let of = |(module, code): (&String, &String)| {
        let used = used_paths(code).into_iter();
        let used = used.filter_map(|path| resolve(sources, module, &path));
        used.map(|used| (module.clone(), used)).collect_vec()
    };
    sources.iter().flat_map(of).collect()
}

/// The imports between two files or folders of one folder that lie on a circle.
fn circles(sources: &Sources) -> Vec<String> {
    let siblings = |(user, used): &(String, String)| {
        let ends = [user, used].map(|module| format!("{module}::mod"));
        let mut pairs = ends[0].split("::").zip(ends[1].split("::"));
        let shared = pairs.position(|(left, right)| left != right)?;
        Some(ends.map(|it| it.split("::").take(shared + 1).join("::")))
    };
    let edges: BTreeSet<[String; 2]> = imports(sources).iter().filter_map(siblings).collect();
    let leads_back = |[user, used]: &&[String; 2]| {
        let mut reached = BTreeSet::from([used]);
        while let Some([_, next]) =
            (edges.iter()).find(|[from, to]| reached.contains(from) && !reached.contains(to))
        {
            reached.insert(next);
        }
        reached.contains(user)
    };
    edges
        .iter()
        .filter(leads_back)
        .map(|edge| edge.join(" uses "))
        .collect()
}

fn top(module: &str) -> &str {
    module.split("::").next().unwrap()
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let place = |module: &str| {
        let place = ORDER.iter().position(|it| *it == top(module));
        place.unwrap_or_else(|| panic!("{module} has no place in the order"))
    };
    let mut imports = imports(&sources());
    assert!(imports.contains(&("cli::fmt".into(), "program::error".into())));
    imports.retain(|(user, used)| place(used) > place(user));
    assert_eq!(imports, BTreeSet::new());
}

#[test]
fn files_processes_threads_and_terminals_stay_in_their_modules() {
    let mut wrong = BTreeSet::new();
    for (module, code) in sources() {
        let barred = GUARDED
            .iter()
            .filter(|(_, users)| !users.contains(&top(&module)));
        let barred = barred.flat_map(|(paths, _)| paths.split(' ')).collect_vec();
        for path in paths(&code) {
            let path = path
                .strip_prefix("io::")
                .map_or(path.clone(), |it| format!("std::io::{it}"));
            if (barred.iter()).any(|it| format!("{path}::").starts_with(&format!("{it}::"))) {
                wrong.insert(format!("{module} uses {path}"));
            }
        }
    }
    assert_eq!(wrong, BTreeSet::new());
}

#[test]
fn the_files_of_a_folder_import_one_way() {
    assert_eq!(circles(&sources()).join("\n"), "");
}

#[test]
fn grouped_imports_and_circles_through_a_re_export_are_seen() {
    assert_eq!(
        paths(&code(
            "use std::{env, io::{self, Read}}; // a::b\nf(\"c::d\")"
        )),
        ["std::env", "std::io", "std::io::Read"]
    );
    let files = [
        ("a", "pub use b::{B, C};"),
        ("a::b", "use super::c::D;"),
        ("a::c", "use crate::a::B;"),
        ("a::d", "use super::B;"),
    ];
    let sources = files
        .map(|(module, code)| (module.into(), code.into()))
        .into();
    assert_eq!(circles(&sources), ["a::b uses a::c", "a::c uses a::b"]);
}
