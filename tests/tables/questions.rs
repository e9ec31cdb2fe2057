//! A whole question in place of a table.

use std::fs;

use serde_json::json;

use crate::{assert_refused, cases, common, folder, read, run_in};

const PLAIN: &str = "\
Write a program that adds up the worth of the coins in a purse. The coins are these:

p -> 1
n -> 5
d -> 10
q -> 25

A purse is drawn like this, though that does not matter here:

--
--

Test cases
pn -> 6
qq -> 50
Some of the purses that people carry are much fuller.

ddddp -> 41
Scoring
This is code golf, so the shortest answer wins.
";

const MARKDOWN: &str = "\
Write a program that adds up the worth of the coins in a purse.

| Coin | Worth |
|---|---|
| p | 1 |
| n | 5 |
| d | 10 |
| q | 25 |

```python
total = 0
purse = input()
```

## Test cases

```
pn -> 6
qq -> 50*
```

Some of the purses that people carry are much fuller.

```
ddddp -> 41
```

\\* This one may take a while.

## Scoring

The shortest answer wins.
";

const HTML: &str = "\
<p>Write a program that adds up the worth of the coins in a purse.</p>
<pre><code>p -&gt; 1
n -&gt; 5
</code></pre>
<h2>Test cases</h2>
<pre><code>pn -&gt; 6
qq -&gt; 50
</code></pre>
<p>Some of the purses that people carry are much fuller.</p>
<pre><code>ddddp -&gt; 41
</code></pre>
<p>The shortest answer wins.</p>
";

const CASES: [&str; 3] = [r#""pn" -> 6"#, r#""qq" -> 50"#, r#""ddddp" -> 41"#];

#[test]
fn the_cases_are_found_and_joined_and_their_lines_named() {
    for (question, lines) in [(PLAIN, [14, 18]), (MARKDOWN, [18, 28]), (HTML, [6, 10])] {
        assert_eq!(cases(question, &[]), CASES, "{question}");
        let reading = read(question).json();
        assert_eq!(reading["lines"], json!(lines));
        assert_eq!(reading["warnings"], json!([]));
    }
    let listing = common::run_with_input(&["cases", "-"], PLAIN).out;
    assert!(
        listing.starts_with("3 cases from lines 14-18 ("),
        "{listing}"
    );
}

#[test]
fn the_first_case_picks_another_block() {
    let found = cases(PLAIN, &["--first-input=p", "--first-output=1"]);
    assert_eq!(found[..2], [r#""p" -> 1"#, r#""n" -> 5"#]);
}

#[test]
fn new_keeps_only_the_cases_and_they_read_the_same() {
    for question in [PLAIN, MARKDOWN, HTML] {
        let root = folder(&[]);
        assert!(
            run_in(root.path(), &["new", "purse"], question)
                .out
                .contains("from lines")
        );
        let stored = fs::read_to_string(root.path().join("purse/cases.txt")).unwrap();
        assert!(!stored.contains("shortest"), "{stored}");
        assert_eq!(cases(&stored, &[]), CASES, "{stored}");
    }
}

#[test]
fn a_question_with_no_cases_is_refused() {
    let question = "Write a program that prints this picture, and nothing else at all.\n\n /\\\n/__\\\n\nThe shortest answer wins.\n";
    assert_refused(&read(question), "no cases found in this question");
}

#[test]
fn a_few_words_are_no_case() {
    assert_refused(&read("no cases here"), "no cases found");
}

#[test]
fn a_stray_quote_in_the_prose_hides_no_case() {
    let question = "Write a program that tells how many inches there are in a plank, as in \"1\n\nTest cases\n1 -> 12\n2 -> 24\n\nThe shortest answer, such as 2\" long, wins.\n";
    assert_eq!(cases(question, &[]), ["1 -> 12", "2 -> 24"]);
}

#[test]
fn a_doubtful_choice_of_lines_gets_a_warning() {
    let task = "Write a program that doubles a number, in as few bytes as you can manage.\n\n";
    for (rest, warning) in [
        (
            "1 -> 2\n2 -> 4\n3 -> 6\n\nIt may also be drawn in the way that is shown here.\n\n/\\/\\\n",
            "line 3: no heading says",
        ),
        (
            "Test cases\nInput: 1\nOutput: 2\nInput: 2\nOutput: 4\n\nThe last one is for you to work out by yourself.\n\nInput: 3\n",
            "line 11: a line of the question that looks like a case",
        ),
    ] {
        let said = crate::warnings(&format!("{task}{rest}"));
        assert!(said.contains(warning), "{rest}: {said}");
    }
}

#[test]
fn a_folders_table_is_read_whole() {
    let root = folder(&[("cases.txt", PLAIN.as_bytes())]);
    let reading = run_in(root.path(), &["cases", ".", "--json"], "").json();
    assert_eq!(reading["cases"].as_array().unwrap().len(), 7);
}
