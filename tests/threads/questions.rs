//! The table that `import` takes from a question.

use serde_json::json;

use crate::support::Scratch;

#[test]
fn a_question_in_plain_text_gives_its_cases_and_their_layout() {
    let question = "Your task is to double each star.\n\nExamples\n*a* => **a**\n_*_ => _**_\nThe shortest answer wins.\n";
    let scratch = Scratch::empty().file("stars.txt", question);
    let ran = scratch.import_unfitted("stars.txt", &[]);
    assert!(ran.out.contains("2 cases from lines 4-5"), "{}", ran.out);
    assert_eq!(scratch.read("cases.txt"), "*a* => **a**\n_*_ => _**_\n");
    assert!(
        scratch
            .read("challenge.toml")
            .starts_with("layout = \"arrow\"\n")
    );
}

#[test]
fn a_question_with_no_table_is_no_skipped_answer() {
    let thread =
        "# A greeting\n\nWrite a program that says hello.\n\n---\n\n# Ruby, 3 bytes\n\n    p 1\n";
    let scratch = Scratch::empty().file("thread.md", thread);
    let report = scratch.import_unfitted("thread.md", &["--json"]).json();
    assert_eq!(report["skipped"], json!([]));
}

#[test]
fn each_case_is_held_to_its_own_digits() {
    let body = "<h2>Test cases</h2><pre>4 -> 0.0625\n20 -> 0.00000095367431640625\n</pre>";
    let question = json!({"items": [{"question_id": 1, "title": "T", "body": body}]});
    let scratch = Scratch::empty().file("question.json", question.to_string());
    scratch.import_unfitted("question.json", &[]);
    scratch.write("entries/right.antw", "1 2 input power div");
    scratch.write("entries/coarse.antw", "4 equal 16 div");
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("right.antw");
    assert_eq!(verdicts.get("coarse.antw")["passed"], 1);
}

#[test]
fn independent_answers_choose_between_close_readings() {
    // The first row may be a header, and then no program would know what to make of it.
    let question =
        "Test cases:\n\n    Plain -> Backwards\n    ab -> ba\n    cde -> edc\n\nasked by A\n\n";
    let answer = |author| format!("# Antgolf, 1 byte\n\n    R\n\nanswered by {author}\n\n");
    for (authors, count) in [(["B", "C"], 2), (["B", "B"], 3)] {
        let thread = question.to_owned() + &authors.map(answer).concat();
        let scratch = Scratch::empty().file("thread.md", thread);
        scratch.import_unfitted("thread.md", &[]);
        let reading = crate::support::run(scratch.antgolf(&["cases", ".", "--json"])).json();
        assert_eq!(reading["cases"].as_array().unwrap().len(), count);
    }
}
