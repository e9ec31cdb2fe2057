//! Words compile to the shortest bytes, and syntax errors are all found.

use antgolf::{Program, Spelling};

use crate::compile;

#[test]
fn closers_groupers_and_literals_take_their_shortest_form() {
    for (words, glyphs) in [
        ("map dup mul end", "M:*"),
        ("map map inc end end sum", "MM)}S"),
        ("map map inc end sum end", "MM)]S"),
        ("if 1 else end 2", "?1]2"),
        ("each block inc end sum", "e)S"),
        ("each block dup mul end sum", "e†:*S"),
        ("each block dup mul inc end sum", "e‡:*)S"),
        ("each block dup mul inc inc end sum", "e{:*))]S"),
        ("block dup mul end", ":*"),
        ("1 2 0 3", "1 2 03"),
        ("10 5 100 16", "Ŧ5¢ħ"),
        ("-1 0.5 dup -2.5 dup 0.25", "_ .:_2.:.25"),
        (r#""" " " "a" "ab" "α\"ω""#, "ø·'a`ab\"α¤\"ω"),
        (r#""αé\tω" dup"#, "\"α¤e9;¤9;ω\":"),
        (r#""abcdefghijklmnopqrstuvwxyz" []"#, "ðØ"),
    ] {
        assert_eq!(compile(words).glyphs(), glyphs, "{words}");
    }
}

#[test]
fn long_literals_are_packed() {
    for (words, bytes) in [
        ("256", 2),
        ("1000000", 2),
        ("123456789012345678901234567890", 14),
        ("[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5]", 7),
        ("[-3, 1, -4, 1, -5, 9, -2, 6]", 7),
        (r#""the quick brown fox jumps over the lazy dog""#, 15),
        (r#""ThE qUiCk BrOwN fOx JuMpS""#, 19),
    ] {
        let program = compile(words);
        assert_eq!(program.score(), bytes, "{words}");
        let back = Program::compile(program.bytes(), Spelling::Bytes).unwrap();
        assert_eq!(back.words(), words);
    }
}

#[test]
fn english_is_packed_with_the_dictionary_and_comes_back_exactly() {
    let rows = include_str!("../data/texts.tsv").lines().skip(1);
    let sizes = rows.map(|row| {
        let literal = row.split('\t').next().unwrap();
        let program = compile(&format!("{literal} dup"));
        let back = Program::compile(program.glyphs(), Spelling::Glyphs).unwrap();
        assert_eq!(back.words(), format!("{literal} dup"));
        program.score() - 1
    });
    assert_eq!(sizes.sum::<usize>(), 532);
}

#[test]
fn long_literals_of_each_kind_come_back_exactly() {
    let noise = |count: u64, base: u64| (0..count).map(move |it| it * it * it % 100_003 % base);
    let text = |letters: &str| -> String {
        let picks = noise(5000, letters.len() as u64);
        picks
            .map(|pick| char::from(letters.as_bytes()[pick as usize]))
            .collect()
    };
    let english = format!("{:?}", "It was the best of times. ".repeat(150));
    let numbers = format!("{:?}", noise(2000, 1000).collect::<Vec<_>>());
    let texts =
        ["etaoin shrdlu,.", "QWERTYUIOPqwertyuiopZXzx", "a "].map(|it| format!("{:?}", text(it)));
    for words in texts
        .into_iter()
        .chain([text("123456789"), numbers, english])
    {
        let program = compile(&words);
        assert!(program.score() < words.len() * 3 / 4);
        assert_eq!(
            Program::compile(program.bytes(), Spelling::Bytes)
                .unwrap()
                .words(),
            words
        );
    }
}

#[test]
fn a_closing_quote_may_be_left_off() {
    assert_eq!(crate::result("\"a b", &[]), "a b");
}

#[test]
fn a_comment_ends_at_any_kind_of_line_end() {
    assert_eq!(
        crate::result("1 # a\r2 # b\r\n3 # c\ngather", &[]),
        "[1, 2, 3]"
    );
}

#[test]
fn bad_source_is_named() {
    for (glyphs, message) in [
        ("1]", "no block is open at 1:2"),
        ("Me]", "`each` needs a command or block after it at 1:2"),
        ("Ψ+", "`both` needs two commands after it at 1:1"),
        (
            "M|",
            "`else` belongs once in an `if`, and `do` once in a `while` at 1:2",
        ),
        (
            "?||",
            "`else` belongs once in an `if`, and `do` once in a `while` at 1:3",
        ),
        ("Ж▄", "`▄` has no meaning at 1:2"),
        ("1`a", "the program ends inside ``` at 1:2"),
        ("#", "the program ends inside `#` at 1:1"),
    ] {
        let error = Program::compile(glyphs, Spelling::Glyphs).err().unwrap();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn one_run_reports_several_errors() {
    let ran = crate::common::run(&["run", "-w", "dupp\n  end + each"]);
    assert_eq!(ran.status, 1);
    for part in ["-w:1:1", "-w:2:3", "the glyph of `add`", "-w:2:9"] {
        assert!(ran.err.contains(part), "{}", ran.err);
    }
}
