//! Every row of the expected results in tests/data/cube.

use serde_json::json;

use crate::common::run;
use crate::cube;

fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let cells = |line| Vec::from_iter(str::split(line, '\t')).try_into().unwrap();
    let rows: Vec<_> = table.lines().skip(1).map(cells).collect();
    assert!(rows.len() > 10);
    rows
}

#[test]
fn moves() {
    for [moves, facelets, order] in rows(include_str!("../data/cube/moves.tsv")) {
        let result = run(&["cube", "--json", moves]).json();
        assert_eq!(result["facelets"], facelets, "{moves}");
        assert_eq!(result["order"].to_string(), order, "{moves}");
    }
}

#[test]
fn moves_on_other_sizes() {
    for [size, moves, facelets] in rows(include_str!("../data/cube/moves-big.tsv")) {
        assert_eq!(cube(size, moves)["facelets"], facelets, "{moves}");
    }
}

#[test]
fn metrics() {
    for [moves, counts @ ..] in rows::<5>(include_str!("../data/cube/metrics.tsv")) {
        let result = cube("3", moves);
        let found = ["htm", "qtm", "stm", "etm"].map(|metric| result[metric].to_string());
        assert_eq!(found, counts, "{moves}");
    }
}

#[test]
fn walks() {
    for [size, moves, path, walk] in rows(include_str!("../data/cube/walks.tsv")) {
        let result = run(&["cube", "--json", "--size", size, "--walk", path, moves]).json();
        assert_eq!(result["walk"], walk, "{moves} {path}");
    }
}

#[test]
fn spellings() {
    for [typed, means] in rows(include_str!("../data/cube/spellings.tsv")) {
        let typed: String = serde_json::from_str(&format!("\"{typed}\"")).unwrap();
        let ran = run(&["cube", "--json", &typed]);
        if means.starts_with("ERROR") {
            assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{typed}");
            assert!(ran.err.contains("moves:1:"), "{}", ran.err);
        } else {
            let expected = cube("3", means);
            assert_eq!(ran.json()["facelets"], expected["facelets"], "{typed}");
        }
    }
}

#[test]
fn further_spellings() {
    for (typed, means) in [
        ("2-3Rw 3r 3L2", "2-3Rw 3r 3L2"),
        ("R⁻¹ U− F–", "R' U' F'"),
        ("(R U)^2 (F) * 2", "R U R U F2"),
        ("R /* U * */ F # D\rB", "R F B"),
        ("“R U R’”", "R U R'"),
        ("\"R U\"\r\n", "R U"),
    ] {
        assert_eq!(cube("5", typed)["simplified"], means);
    }
    assert_eq!(
        cube("5", "2-3Rw")["stickers"],
        cube("5", "2R M'")["stickers"]
    );
}

#[test]
fn files_as_windows_saves_them() {
    let text = "\u{feff}R\u{a0}U // first\r\nR’ U’\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(cube("3", bytes)["simplified"], "R U R' U'");
    }
}

#[test]
fn the_whole_json() {
    let expected = json!({
        "size": 1, "stickers": "gwrbyo", "facelets": "LUFRDB", "solved": true, "order": 4,
        "inverse": "z' R R'", "simplified": "z", "htm": 2, "qtm": 2, "stm": 2, "etm": 3,
        "walk": null,
    });
    assert_eq!(cube("1", "R R' z"), expected);
}

#[test]
fn huge_sequences_are_counted_but_not_written_out() {
    let repeated = cube("100", "(R U)1000000000");
    assert_eq!(repeated["stickers"], cube("100", "(R U)160")["stickers"]);
    assert_eq!(repeated["htm"], 2_000_000_000);
    assert!(repeated["inverse"].is_null() && repeated["simplified"].is_null());
    assert!(cube("3", "(R U)5000")["inverse"].is_string());

    let nested = cube("3", format!("{}R{}", "[".repeat(70), ", U]".repeat(70)));
    assert_eq!(nested["etm"].to_string(), ((3u128 << 70) - 2).to_string());
}
