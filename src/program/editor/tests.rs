use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::program::{Program, Spelling};

fn words(text: &str) -> Document<'_> {
    Document::new(text, Spelling::Words)
}

fn comments(text: &str) -> Vec<&str> {
    let spans = words(text).tree.comments.into_iter();
    spans.map(|span| text[span].trim_end()).collect()
}

fn bytes(text: &str) -> Vec<u8> {
    let program = Program::compile(text, Spelling::Words).unwrap();
    program.bytes().into()
}

/// Programs that compile, with any space, commas and comments between their tokens.
fn programs() -> impl Strategy<Value = String> {
    let gap = || {
        prop_oneof![
            20 => Just(" ".to_owned()),
            2 => "[ \t,\n\r\u{feff}]{1,4}",
            1 => "[ ,\n]{0,2}#[a-z \"#,\\]é]{0,12}[\n\r]{1,3}[ ,]{0,2}",
        ]
    };
    let atom = prop_oneof![
        4 => "dup|=x x|=y,y|add|running-sum|alphabet|-?[0-9]{1,9}|0?\\.5|1/3",
        1 => "\"[a-z #,\n\r\\]é漢]{0,9}\"|'[a-z\" ]{0,90}'",
    ];
    let phrase = (atom, gap()).prop_map(|(atom, gap)| atom + &gap);
    let phrase = phrase.prop_recursive(5, 60, 8, move |phrase| {
        let row = || prop::collection::vec(phrase.clone(), 0..7).prop_map(|all| all.concat());
        prop_oneof![
            ("map|block|\\[", gap(), row(), "end|\\]", gap())
                .prop_map(|(a, b, c, d, e)| [a, b, c, d, e].concat()),
            (gap(), row(), gap(), row(), gap())
                .prop_map(|(a, b, c, d, e)| format!("if{a}{b}else{c}{d}end{e}")),
            (gap(), phrase.clone()).prop_map(|(gap, operand)| format!("each{gap}{operand}")),
        ]
    });
    let open_ending = "(map )?(\"[a-z \n\r]{0,4}|# last )?";
    (prop::collection::vec(phrase, 0..6), open_ending).prop_map(|(all, end)| all.concat() + &end)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn formatting_keeps_the_bytes_and_the_comments_and_settles_at_once(text in programs()) {
        let formatted = format(&text).unwrap();
        prop_assert_eq!(bytes(&formatted), bytes(&text));
        prop_assert_eq!(comments(&formatted), comments(&text));
        prop_assert_eq!(&format(&formatted).unwrap(), &formatted);
    }

    #[test]
    fn any_text_has_highlights_in_order_and_answers_at_every_cursor(
        text in r##"(map |=x |x|end |each |1/3|if |else |[\]\[}M†'`"#é«1 \\\n😀]){0,12}"##
    ) {
        for spelling in [Spelling::Words, Spelling::Glyphs] {
            let document = Document::new(&text, spelling);
            let mut reached = 0;
            for (span, _) in highlight(&document) {
                prop_assert!(reached <= span.start && text.get(span.clone()).is_some());
                reached = span.end;
            }
            for cursor in 0..text.len() + 2 {
                let hovered = hover(&document, cursor).map(|(span, _)| span);
                let completed = complete(&document, cursor).map(|(span, _)| span);
                for span in hovered.into_iter().chain(completed) {
                    prop_assert!(text.get(span).is_some());
                }
            }
        }
    }
}

#[test]
fn lines_are_indented_by_block_and_comments_are_aligned() {
    let text =
        "\n# Sum.\n  map   dup # twice\nif [ 1 ,2 ]\n  # odd\nelse\n1/3 end #a\n\n\n   end sum\n";
    let formatted =
        "# Sum.\nmap dup      # twice\n  if [1, 2]\n    # odd\n  else\n    1/3 end  #a\n\nend sum";
    assert_eq!(format(text).unwrap(), formatted);
}

#[test]
fn a_long_line_is_broken_at_its_outermost_blocks() {
    let text = "0 input for item while dup 1 greater do dup 2 mod if 3 mul inc else 2 div end \
                swap inc swap end pop end";
    let lines = [
        "0 input for",
        "  item while",
        "    dup 1 greater",
        "  do",
        "    dup 2 mod if 3 mul inc else 2 div end swap inc swap",
        "  end",
        "  pop",
        "end",
    ];
    assert_eq!(format(text).unwrap(), lines.join("\n"));
}

#[test]
fn a_half_typed_program_is_highlighted_past_its_errors() {
    use Highlight::*;
    let text = format!("{}each 1/3 map \"é\" end # c", "? ".repeat(20));
    let kinds: Vec<_> = highlight(&words(&text))
        .into_iter()
        .map(|it| it.1)
        .collect();
    assert_eq!(kinds[..20], [Error; 20]);
    assert_eq!(
        kinds[20..],
        [Modifier, Number, Keyword, String, Keyword, Comment]
    );
}

#[test]
fn names_are_completed_in_code_only() {
    let first = |text: &str, spelling| {
        let (span, choices) = complete(&Document::new(text, spelling), text.len())?;
        Some((span, choices.first()?.text(spelling).to_owned()))
    };
    assert_eq!(
        first("\"é\" swa", Spelling::Words),
        Some((5..8, "swap".into()))
    );
    assert_eq!(first("M\\swa", Spelling::Glyphs), Some((1..5, "$".into())));
    for text in ["\"swa", "1 # swa", "12"] {
        assert_eq!(first(text, Spelling::Words), None, "{text}");
    }
    assert_eq!(first("Mswa", Spelling::Glyphs), None);
}

#[test]
fn hover_names_a_command_a_literal_and_a_closer() {
    let document = words("map 1000 add end");
    let subject = |cursor| hover(&document, cursor).unwrap().1;
    assert!(matches!(subject(10), Subject::Command(it) if it.word.name == "add"));
    assert!(matches!(subject(4), Subject::Literal { glyphs, .. } if glyphs.chars().count() == 2));
    assert!(matches!(subject(16), Subject::Syntax(it) if it == "closes `map`"));
}

#[test]
fn a_name_is_highlighted_completed_and_explained() {
    let text = "1 =summand summand sum";
    let document = words(text);
    assert_eq!(
        highlight(&document)[1..3],
        [(2..10, Highlight::Name), (11..18, Highlight::Name)]
    );
    let (_, choices) = complete(&document, text.len()).unwrap();
    assert_eq!([&choices[0].name, &choices[1].name], ["summand", "sum"]);
    assert!(
        matches!(hover(&document, 12), Some((_, Subject::Syntax(it))) if it.contains("=summand"))
    );
}

#[test]
fn a_command_is_completed_from_its_other_names() {
    let offered = |text: &str| {
        let (_, choices) = complete(&words(text), text.len()).unwrap();
        Vec::from_iter(choices.into_iter().map(|it| (it.name, it.alias)))
    };
    assert_eq!(offered("cumsu"), [("running-sum".into(), Some("cumsum"))]);
    assert_eq!(offered("ord")[0], ("order".into(), None));
    assert!(offered("ord").contains(&("code".into(), Some("ord"))));
    assert_eq!(offered("swa"), [("swap".into(), None)]);
}
