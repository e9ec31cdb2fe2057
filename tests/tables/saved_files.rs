//! Tables as editors and web pages leave them.

use crate::{assert_refused, read};

const TABLES: [&str; 4] = [
    "Input -> Output\n\n\"é b\" -> 3\n[1, 2] -> [empty string]\n",
    "Input:\n1 2\n3 4\n\nOutput:\n *\n**\n",
    "Truthy:\n1\n\nFalsy:\n\"a\"\n",
    "{\"input\": [\"é\"], \"output\": 1}\n",
];

#[test]
fn encodings_and_line_ends_change_nothing() {
    for table in TABLES {
        let marked = format!("\u{feff}{}", table.replace('\n', "\r\n"));
        let units =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let indented: String = table.lines().map(|line| format!("    {line}\n")).collect();
        let saved: [Vec<u8>; 7] = [
            units(&marked, u16::to_le_bytes),
            units(&marked, u16::to_be_bytes),
            units(table, u16::to_le_bytes),
            marked.clone().into(),
            table.replace('\n', "\r").into(),
            table.trim_end().into(),
            indented.into(),
        ];
        let clean = read(table).json();
        for bytes in saved {
            assert_eq!(read(bytes.clone()).json(), clean, "{bytes:?}");
        }
    }
}

#[test]
fn a_web_pages_typography_changes_no_case() {
    for table in &TABLES[..3] {
        let typeset = table
            .replace(' ', "\u{a0}")
            .replacen('"', "“", 1)
            .replace('"', "”");
        assert_eq!(read(typeset).json()["cases"], read(*table).json()["cases"]);
    }
}

#[test]
fn what_is_not_text_is_refused_with_the_cause() {
    assert_refused(
        &read(*b"a -> 1\ncaf\xe9 -> 4\n"),
        "line 2: this is not UTF-8",
    );
    assert_refused(&read(*b"a -> 1\nb\0 -> 2\n"), "line 2: a zero byte");
    assert_refused(&read(vec![b'a'; 17 << 20]), "larger than 16 MiB");
    assert_refused(&read("{“input”: [1], “output”: 1}"), "curly");
}
