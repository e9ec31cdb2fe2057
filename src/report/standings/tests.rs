//! Verdicts that depend on the machine, and so cannot be had from the binary at will.

use super::{Leaderboards, csv, html, markdown, page, text};
use crate::challenge::Challenge;
use crate::judge::{FailedCase, FailureCause, Lack, Standings, Status, Verdict};
use crate::report::style::plain;

fn not_run(entry: &str, reason: &str) -> Verdict {
    Verdict {
        status: Status::NotRun,
        ..Verdict::broken(entry, entry.as_ref(), reason.into())
    }
}

/// As text, Markdown, HTML and CSV.
fn forms(verdicts: Vec<Verdict>, shown: usize) -> [String; 4] {
    let standings = Standings {
        challenge: &Challenge::from_table("1 -> 2\n2 -> 3\n3 -> 4\n").unwrap(),
        hidden_cases: 0,
        random_cases: 0,
        verdicts,
    };
    let report = Leaderboards::new(vec![standings], |_| Vec::new(), 0);
    let page = page::apart(&report, shown);
    [
        plain(&text::render(&page)),
        markdown::render(&page),
        html::render(&page),
        csv::render(csv::records(&report, &[])).unwrap(),
    ]
}

#[test]
fn an_entry_in_doubt_is_not_blamed() {
    let mut verdict = not_run("a.py", "it may need another version");
    verdict.tally.passed = 2;
    verdict.tally.failures.push(FailedCase {
        case: Some(3),
        line: Some(3),
        input: "3".into(),
        expected: "4".into(),
        actual: "5".into(),
        cause: FailureCause::Wrong,
        reason: "wrong output".into(),
        shrunk_from: None,
        wanted: "4".into(),
        differs_at: Some(0),
    });
    for form in forms(vec![verdict.clone()], 3) {
        assert!(form.contains("claimed only (in doubt)"), "{form}");
        assert!(form.contains("another version"), "{form}");
        assert!(form.contains("2 of 3") || form.contains(",2,3,"), "{form}");
        assert!(!form.contains("fail") && !form.contains("wrong"), "{form}");
    }
    assert!(forms(vec![verdict], page::ALL_FAILURES)[0].contains("wrong output"));
}

#[test]
fn a_reason_that_entries_share_is_given_once() {
    let unsandboxed = |entry| Verdict {
        lack: Some(Lack::Sandbox),
        ..not_run(entry, "bubblewrap is missing")
    };
    let verdicts = vec![
        unsandboxed("a.py"),
        unsandboxed("b.rb"),
        not_run("c.py", "no call was found"),
        not_run("d.rb", "no call was found"),
    ];
    for form in &forms(verdicts, 3)[..3] {
        assert_eq!(form.matches("bubblewrap is missing").count(), 1, "{form}");
        assert_eq!(form.matches("no call was found").count(), 1, "{form}");
        assert!(form.contains("c.py, d.rb"), "{form}");
    }
}
