//! Our own entries under golf/.

use std::fs;

use crate::common::run;

/// The entries in other languages have tests of their own.
#[test]
fn every_golfed_entry_passes_its_table_and_its_generator_works() {
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/golf")).unwrap();
    let folders = folders.map(|folder| folder.unwrap().path());
    let folders: Vec<_> = folders
        .filter(|folder| !folder.ends_with("ant-cube"))
        .collect();
    assert_eq!(folders.len(), 64);
    for folder in folders {
        let mut args = vec!["verify", "--strict", folder.to_str().unwrap()];
        if folder.join("generator.antw").exists() {
            args.extend(["--random", "10", "--seed", "1"]);
        }
        let ran = run(&args);
        assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
    }
}

#[test]
fn the_ant_needs_no_cube_command() {
    let entry = "golf/ant-cube/entries/no-builtin.antw";
    let report = run(&[
        "verify",
        "golf/ant-cube",
        entry,
        "--random",
        "1000",
        "--seed",
        "1",
        "--json",
    ])
    .json();
    let verdict = &report["challenges"][0]["entries"][0];
    assert_eq!(verdict["status"], "pass");
    assert!(verdict["bytes"].as_u64().unwrap() <= 35);

    let words = run(&["convert", entry, "--to", "words"]).out;
    let commands = run(&["commands", "--json"]).json();
    let of_cube = commands
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["theme"] == "The cube");
    let of_cube: Vec<_> = of_cube.map(|row| row["name"].as_str().unwrap()).collect();
    assert!(of_cube.contains(&"ant"));
    assert!(!words.split_whitespace().any(|word| of_cube.contains(&word)));
}
