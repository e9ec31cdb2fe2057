//! What a release has promised: changes fail these tests, and so do additions until they are frozen.
//!
//! Never edit tests/data/frozen. `ANTGOLF_FREEZE=1 cargo test frozen` adds new commands and
//! overloads to it, and still fails on any change.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use antgolf::{Limits, Program, Spelling};
use itertools::Itertools;
use serde_json::json;

use crate::common::run;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/frozen");

/// Each command is tried on every combination of these inputs. The record names them by letter.
const SAMPLES: [(char, &str); 9] = [
    ('a', "0"),
    ('b', "3"),
    ('c', "-120"),
    ('d', "2.5"),
    ('e', "Ab a"),
    ('f', "[]"),
    ('g', "[2, 0, 2]"),
    ('h', "[[1, 2], [3, 4]]"),
    ('i', "[\"b\", \"Aa\"]"),
];

type Record = BTreeMap<String, String>;

/// Checks that every row of a frozen file is unchanged, and that the file has the required keys.
fn assert_frozen(file: &str, now: &Record, required: &[String]) {
    let path = format!("{FOLDER}/{file}");
    let text = fs::read_to_string(&path).unwrap();
    let promised = text.lines().map(|line| line.split_once('\t').unwrap());
    let broken = promised.filter(|&(key, value)| now.get(key).is_none_or(|now| now != value));
    let broken = broken.map(|(key, value)| format!("{key} was {value}, is {:?}", now.get(key)));
    assert_eq!(broken.take(20).join("\n"), "");
    if std::env::var_os("ANTGOLF_FREEZE").is_some() {
        fs::write(
            path,
            now.iter()
                .map(|(key, value)| format!("{key}\t{value}\n"))
                .join(""),
        )
        .unwrap();
    } else {
        let frozen = BTreeSet::from_iter(text.lines().filter_map(|line| line.split('\t').next()));
        let mut missing = required.iter().filter(|key| !frozen.contains(key.as_str()));
        assert_eq!(missing.join("\n"), "", "not frozen: set ANTGOLF_FREEZE=1");
    }
}

/// What a program prints, on one line, unless it fails or prints a lot.
fn behaviour(source: &str, spelling: Spelling, inputs: &[&str]) -> Option<String> {
    let mut limits = Limits::default();
    limits.steps = Some(10_000);
    let program = Program::compile(source, spelling).unwrap();
    let outcome = antgolf::run(&program, inputs, &limits);
    let is_kept = outcome.error.is_none() && outcome.output.len() < 200;
    is_kept.then(|| {
        rounded(&outcome.output.trim_end().replace('\n', "⏎"))
            .escape_debug()
            .to_string()
            .replace("\\\"", "\"")
    })
}

/// Keeps nine decimal places, because the record has no more: later ones once varied by machine.
fn rounded(output: &str) -> String {
    let mut places = None;
    let is_kept = |character: &char| {
        places = match character {
            '.' => Some(0),
            '0'..='9' => places.map(|places| places + 1),
            _ => None,
        };
        places.is_none_or(|places| places <= 9)
    };
    output.chars().filter(is_kept).collect()
}

#[test]
fn every_command_keeps_its_glyphs_name_and_behaviour() {
    let (mut now, mut required) = (Record::new(), Vec::new());
    for row in run(&["commands", "--json"]).json().as_array().unwrap() {
        let [name, glyphs, stack] =
            ["name", "glyphs", "stack"].map(|key| row[key].as_str().unwrap());
        now.insert(name.into(), glyphs.into());
        required.push(name.to_owned());
        let takes = row["overloads"][0]["arguments"].as_array().unwrap().len();
        let (operands, takes): (&[&str], _) = match stack {
            "modifier" => (&["R", ","], 2),
            "modifier of 2" => (&["R,"], 2),
            _ if stack.starts_with("block") => (&["θ", "nL", "i2<"], takes.max(1)),
            _ => (&[""], takes),
        };
        let samples = SAMPLES
            .iter()
            .filter(|(letter, _)| takes < 3 || "beg".contains(*letter));
        for inputs in std::iter::repeat_n(samples, takes).multi_cartesian_product() {
            let (letters, inputs): (String, Vec<&str>) = inputs.into_iter().copied().unzip();
            for operand in operands {
                let result =
                    behaviour(&format!("[{glyphs}{operand}}}P"), Spelling::Glyphs, &inputs);
                now.extend(result.map(|result| (format!("{name} {operand}({letters})"), result)));
            }
        }
        // The examples reach what the samples cannot, such as the cube.
        for overload in row["overloads"].as_array().unwrap() {
            let example = overload["example"].as_str().unwrap();
            let result = behaviour(
                &format!("[{example}] print"),
                Spelling::Words,
                &["7", "8", "9"],
            );
            let key = format!("{name}: {example}");
            required.extend(result.is_some().then(|| key.clone()));
            now.extend(result.map(|result| (key, result)));
        }
    }
    assert_frozen("commands.tsv", &now, &required);
}

#[test]
fn every_byte_keeps_its_glyph_and_every_literal_its_format() {
    let mut now = Record::new();
    for byte in 0..=255 {
        // The bytes are a character, a short number, then packed text, a packed number and a packed list.
        let other = if [0xa7, 0xad, 0xe5].contains(&byte) {
            0
        } else {
            byte
        };
        let packed = [0xa7, 0xad, 0xe5].map(|quote| [quote, other, 0x41, other, 0xfe, quote]);
        let bytes = [&[b'\'', byte, 0xa9, byte], packed.as_flattened()].concat();
        let words = Program::compile(bytes, Spelling::Bytes).unwrap().words();
        now.insert(format!("{byte:02x}"), words);
    }
    for glyphs in [
        "007",
        "_ _2 _. 1. .25 0.5",
        "`ab\"c¤\"¤¤¤e9;",
        "e†+-e‡+-*e{+]1",
        "MM?1|2}W3|4",
    ] {
        now.insert(
            glyphs.into(),
            Program::compile(glyphs, Spelling::Glyphs).unwrap().words(),
        );
    }
    assert_frozen("literals.tsv", &now, &Vec::from_iter(now.keys().cloned()));
}

#[test]
fn dictionary_text_keeps_its_words_and_its_odds() {
    // A changed word shows in this sum, and a changed probability garbles all that is read after it.
    let list = include_bytes!("../../src/syntax/dictionary/words.txt").iter();
    let sum = list.fold(0u64, |sum, &byte| {
        sum.wrapping_mul(257).wrapping_add(byte.into())
    });
    let mut now = Record::from([("words".into(), sum.to_string())]);
    for seed in 0..=255u8 {
        let number = (1..12).map(|place| seed.wrapping_mul(2 * place + 1) ^ place);
        let bytes = [0xc9]
            .into_iter()
            .chain(number.filter(|&byte| byte != 0xc9));
        let program = Program::compile(bytes.collect_vec(), Spelling::Bytes).unwrap();
        now.insert(format!("{seed:02x}"), program.words());
    }
    assert_frozen("dictionary.tsv", &now, &Vec::from_iter(now.keys().cloned()));
}

#[test]
fn a_stored_challenge_folder_opens_whole() {
    let report = run(&[
        "verify",
        &format!("{FOLDER}/challenge"),
        "--json",
        "--random",
        "20",
    ])
    .json();
    let challenge = &report["challenges"][0];
    assert_eq!(
        (&challenge["name"], &challenge["cases"]),
        (&json!("challenge"), &json!(4))
    );
    let keys = ["entry", "bytes", "score", "status", "passed", "rank"];
    let entries = challenge["entries"].as_array().unwrap().iter();
    let entries = entries
        .map(|entry| json!(keys.map(|key| &entry[key])))
        .collect_vec();
    let expected = json!([
        ["bytes.antb", 1, 1, "pass", 4, 1],
        ["glyphs.ant", 1, 1, "pass", 4, 2],
        ["words.antw", 2, 3, "pass", 4, 3],
        ["wrong.ant", 1, 1, "fail", 1, null],
    ]);
    assert_eq!(json!(entries), expected);
}
