//! The net in the terminal and as SVG.

use std::fs;

use crate::common::run;

#[test]
fn the_picture_in_the_docs_is_current() {
    assert!(
        run(&["cube", "--walk", "^^>^^<^^^", "--svg", "-"]).out
            == include_str!("../../docs/cube-walk.svg").replace("\r\n", "\n"),
        "run: antgolf cube --walk '^^>^^<^^^' --svg docs/cube-walk.svg"
    );
}

#[test]
fn only_an_earlier_picture_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cube.svg");
    let draw = |moves| run(&["cube", moves, "--svg", file.to_str().unwrap()]);
    assert_eq!((draw("R").status, draw("U2").status), (0, 0));
    assert!(fs::read_to_string(&file).unwrap().contains(">U2</text>"));

    fs::write(&file, "<svg>mine</svg>").unwrap();
    let ran = draw("R");
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("was not drawn by antgolf"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "<svg>mine</svg>");
}

#[test]
fn a_caption_stays_text() {
    let picture = run(&["cube", "R // <b>&\u{1b}\u{ffff}", "--svg", "-"]).out;
    assert!(picture.contains(">R // &lt;b&gt;&amp;</text>"));
}

#[test]
fn both_ends_of_every_cut_are_marked() {
    // Each lap of a die crosses the net's cuts: L to B; U to B and D to B; the four corners.
    for (path, cuts) in [("^<^^^^", 1), ("^^^^", 2), ("<^^^^", 4)] {
        let args = ["cube", "--size", "1", "--walk", path];
        let picture = run(&[&args[..], &["--svg", "-"]].concat()).out;
        assert_eq!(picture.matches("dasharray").count(), cuts, "{path}");
        assert!(!picture.contains("NaN"));
    }
    let net = run(&["cube", "--walk", "^^^^^^^^^^^^"]).out;
    for mark in ["↓8", "↑8", "↑11", "↓11", "12▼", "0=12"] {
        assert!(net.contains(mark), "{mark} in\n{net}");
    }
}

#[test]
fn a_long_trail_is_drawn_from_its_end() {
    let net = run(&["cube", "--walk", &"^".repeat(1200)]).out;
    assert!(net.contains("drawn from step 1101") && net.contains("1200▼"));
    assert!(net.contains(&"wrrryyyoooww".repeat(100)));
}
