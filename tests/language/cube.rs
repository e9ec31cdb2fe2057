//! The expected results in tests/data/cube, through the language's commands.

use crate::{check, result};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    assert!(table.lines().count() > 10);
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

const FACELETS: &str = r#"twist "wbrygo" "URFDLB" transliterate"#;

#[test]
fn twists_and_orders() {
    for row in rows(include_str!("../data/cube/moves.tsv")) {
        assert_eq!(result(FACELETS, &["3", row[0]]), row[1]);
        assert_eq!(result("order", &[row[0]]), row[2]);
    }
    for row in rows(include_str!("../data/cube/moves-big.tsv")) {
        assert_eq!(result(FACELETS, &row[..2]), row[2]);
    }
}

#[test]
fn walks() {
    for row in rows(include_str!("../data/cube/walks.tsv")) {
        assert_eq!(result("twist input walk", &row[..3]), row[3]);
        if row[..2] == ["3", ""] {
            assert_eq!(result("ant", &[row[2]]), row[3]);
        }
    }
}

#[test]
fn move_counts() {
    for row in rows(include_str!("../data/cube/metrics.tsv")) {
        assert_eq!(result("count-moves", &[row[0]]), row[1]);
    }
}

#[test]
fn spellings() {
    let twisted = |moves: &str| result(&format!("54 range \"{moves}\" twist"), &[]);
    let rows = include_str!("../data/cube/spellings.tsv").lines().skip(1);
    for (typed, means) in rows.map(|line| line.split_once('\t').unwrap()) {
        match means.starts_with("ERROR") {
            true => assert!(twisted(typed).starts_with("error"), "{typed}"),
            false => assert_eq!(twisted(typed), twisted(means), "{typed}"),
        }
    }
}

#[test]
fn any_stickers_any_size() {
    check(
        r#"
        6 range "x y" twist "^^" walk => [2, 6]
        "S T A C K" invert-moves => K' C' A' T' S'
        3 "(R U)1000000000" twist 3 "(R U)55" twist same => 1
        100 "50Rw" twist length => 60000
        3 "R" twist is-solved => 0
        53 range "R" twist => error: a cube has 6·n² stickers (6, 24, 54, 96, …), not 53, in `twist` of a list of 53 items and "R"
        4 "R M" twist => error: `M` turns the middle layer, and a 4×4×4 cube has none (character 3), in `twist` of 4 and "R M"
        "#,
    );
}
