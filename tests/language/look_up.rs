//! Finding commands in other languages' words.

use antgolf::{Program, Spelling};
use itertools::Itertools;
use serde_json::json;

use crate::common::run;

/// Each line is a query and what it must find, which may be nothing.
#[test]
fn a_query_finds_its_command_among_the_first_three_or_finds_nothing() {
    let wrong = include_str!("../data/look-ups.tsv")
        .lines()
        .filter_map(|line| {
            let (query, wanted) = line.split_once('\t').unwrap_or((line, ""));
            let found = run(&["commands", "--json", query]).json();
            let found = found.as_array().unwrap().iter().take(3);
            let found = found.map(|it| it["name"].as_str().unwrap()).collect_vec();
            let is_right = found.contains(&wanted) || wanted.is_empty() && found.is_empty();
            (!is_right).then(|| format!("{query}: {found:?}"))
        });
    assert_eq!(wrong.collect_vec(), [""; 0]);
}

#[test]
fn the_order_of_words_decides_between_opposites() {
    for (query, name) in [("hex to decimal", "from-hex"), ("decimal to hex", "to-hex")] {
        let unquoted = ["commands", "--json"].into_iter().chain(query.split(' '));
        assert_eq!(run(&unquoted.collect_vec()).json()[0]["name"], name);
    }
}

#[test]
fn syntax_has_the_keys_of_a_command_and_an_example() {
    let [command, syntax] =
        ["sum", "†"].map(|query| run(&["commands", "--json", query]).json()[0].take());
    let keys = |it: &serde_json::Value| it.as_object().unwrap().keys().cloned().collect_vec();
    assert_eq!(keys(&command), keys(&syntax));
    assert_eq!(
        keys(&command["overloads"][0]),
        keys(&syntax["overloads"][0])
    );
    assert_eq!(
        [&command["kind"], &syntax["kind"]],
        [&json!("command"), &json!("syntax")]
    );
    assert!(run(&["commands", "†"]).out.contains("3e†D)  →  [3, 5, 7]"));
}

#[test]
fn an_unknown_word_is_advised_by_its_meaning_elsewhere() {
    for (word, advice) in [
        ("cumsum", "did you mean `running-sum`?"),
        ("len", "did you mean `length`?"),
        ("lines", "did you mean `split-lines`?"),
        ("zipWith", "did you mean `zip-with`?"),
        ("endif", "did you mean `end`?"),
        ("lenght", "did you mean `length`?"),
        ("error", "finds commands by meaning"),
        ("memoize", "finds commands by meaning"),
    ] {
        let error = Program::compile(word, Spelling::Words).err().unwrap();
        assert!(error.to_string().ends_with(advice), "{error}");
    }
}
