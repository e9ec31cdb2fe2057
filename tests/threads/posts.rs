//! What is taken from a post, and from a question.

use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

use crate::support::Scratch;

const TABLE: &str = "1 -> 2\n5 -> 6\n";

pub fn tio_link(state: &[u8]) -> String {
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(state).unwrap();
    let data = base64::engine::general_purpose::STANDARD_NO_PAD.encode(packer.finish().unwrap());
    format!("[Try it](https://tio.run/##{})", data.replace('+', "@"))
}

fn import(thread: &str) -> (Scratch, Value) {
    let scratch = Scratch::with_table(TABLE).file("thread.md", thread);
    let report = scratch.import_unfitted("thread.md", &["--json"]).json();
    (scratch, report)
}

#[test]
fn the_code_is_what_matches_the_claim() {
    let unprintable = tio_link(b"perl5\xff\xffprint'\x01'\xff\xff\xfeoptions\xff-l");
    for (post, code, keys) in [
        ("#Ruby, 3 bytes\n    p 1\n", &b"p 1"[..], "claimed = 3"),
        ("Ruby - 3\n========\n\n    p 1\n", b"p 1", "claimed = 3"),
        ("Ruby, 3 bytes\n\n    p 1\n", b"p 1", "claimed = 3"),
        ("## Ruby\n### 3 bytes\n\n    p 1\n", b"p 1", "claimed = 3"),
        ("# Ruby\n\n    p 1\n", b"p 1", "language"),
        ("# Ruby, 3 bytes\n\n`p 1`\n", b"p 1", "claimed = 3"),
        (
            "# Ruby, ~~9~~ 3 bytes\n\n    puts(1+0)\n\nGolfed:\n\n    p 1\n",
            b"p 1",
            "claimed = 3",
        ),
        (
            "# Ruby, 3 bytes\r\n\r\n<pre><code>p 1</code></pre>\r\n",
            b"p 1",
            "claimed = 3",
        ),
        (
            "# Ruby, 7 bytes\n\n    p 1;\n    p 2\n",
            b"p 1;p 2",
            "claimed = 7",
        ),
        ("# Ruby, 3 bytes\n\n     p 1  \n", b"p 1", "claimed = 3"),
        (
            "# Python, 7 bytes\n\n    if 1:\n        x\n",
            b"if 1:\n    x",
            "claimed = 7",
        ),
        (
            "# Python, 8 bytes\n\n    if 1:\n        x\n",
            b"if 1:\n\tx",
            "claimed = 8",
        ),
        (
            "# JavaScript, 4 bytes\n\n    f=n=>n\n",
            b"n=>n",
            "claimed = 4",
        ),
        (
            "# JavaScript, 12 bytes\n\n    f=n=>n&&f(n-1)\n",
            b"f=n=>n&&f(n-1)",
            "claimed = 12",
        ),
        (
            "# JavaScript, 4 bytes\n\n    n=>n\n    console.log(f(1), f(2))\n",
            b"n=>n",
            "claimed = 4",
        ),
        (
            "# Perl, 4 + 1 bytes\n\n    $_++\n\nRun with `-p`.\n",
            b"$_++",
            "penalty = 1\nflags = [\"-p\"]",
        ),
        (
            "# Java, 4 + 19 = 23 bytes\n\n    n->n\n\nNeeds `import java.util.*;`\n",
            b"import java.util.*;n->n",
            "claimed = 23\ncall",
        ),
        (
            &format!("# Perl, 8 bytes\n\n    print''\n\n{unprintable}\n"),
            b"print'\x01'",
            "flags = [\"-l\"]",
        ),
        (
            "# Perl, 3 bytes\n\n    00000000: 70ff 0d  p..\n",
            b"p\xff\r",
            "raw = true",
        ),
        (
            "# Vyxal j, 2 bytes\n\n    ɾ²\n",
            "ɾ²".as_bytes(),
            "\"Vyxal\"\nclaimed = 2\nflags = [\"j\"]",
        ),
        (
            "# Jelly, 4 bytes\n\n    ɾ²\n",
            "ɾ²".as_bytes(),
            "raw = true",
        ),
        ("# Antgolf, 1 byte\n\n    inc\n", b"inc", "claimed = 1"),
    ] {
        let (scratch, report) = import(post);
        let name = format!(
            "entries/{}",
            report["entries"][0]["entry"].as_str().expect(post)
        );
        let (file, facts) = (
            std::fs::read(scratch.path(&name)).unwrap(),
            scratch.read(&format!("{name}.toml")),
        );
        let ending: &[u8] = if facts.contains("raw") { b"" } else { b"\n" };
        assert_eq!(file, [code, ending].concat(), "{post}");
        assert!(facts.contains(keys), "{post}\n{facts}");
    }
}

#[test]
fn every_post_is_an_entry_or_is_skipped_with_why() {
    let posts = [
        "Nice challenge!\n\n*answered by a*",
        "# Piet, 40 bytes\n\n![picture](x.png)\n\n*answered by b*",
        "# Q#, 4 bytes\n\n    n=>n\n\n## Recursive version, 5 bytes\n\n    n=>-n\n\n## Old answer, 6 bytes\n\n    n=>n+0\n\n---\n\nAn afterword.\n\n*answered by c on 2016-03-14*",
    ];
    let (scratch, report) = import(&posts.join("\n\n---\n\n"));
    let column = |list: &str, key: &str| {
        Value::from_iter(
            report[list]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it[key].clone()),
        )
    };
    assert_eq!(
        column("entries", "entry"),
        json!(["qsharp-c.txt", "qsharp-c-2.txt"])
    );
    assert_eq!(column("entries", "language"), json!(["Q#", "Q#"]));
    assert_eq!(
        column("skipped", "heading"),
        json!(["Nice challenge!", "Piet, 40 bytes", "Old answer, 6 bytes"])
    );
    assert_eq!(report["skipped"][1]["why"], "it shows no code");
    assert_eq!(
        scratch.verdicts(&[]).get("qsharp-c.txt")["date"],
        "2016-03-14"
    );
}

#[test]
fn importing_again_adds_what_is_new_and_overwrites_nothing() {
    let post = |heading: &str, code: &str, author: &str| {
        format!("# {heading}\n\n    {code}\n\n*answered by {author}*\n\n")
    };
    let first = post("Jelly, 2 bytes", "+1", "a") + &post("Jelly, 3 bytes", "+1¹", "b");
    let (scratch, _) = import(&first);
    scratch.write("entries/jelly-c.jelly", "mine");
    let before = scratch.files("entries");
    let posts = [
        post("Jelly, 1 byte", "‘", "b"),
        post("Jelly, 2 bytes", "1+", "a"),
        post("Jelly, 2 bytes", "+1", "a"),
        post("Jelly, 1 byte", "‘", "c"),
    ];
    scratch.write("thread.md", posts.concat());
    let report = scratch.import_unfitted("thread.md", &["--json"]).json();
    let states = report["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["entry"], it["state"]).replace('"', ""));
    assert_eq!(
        states.collect::<Vec<_>>(),
        [
            "jelly-b.jelly changed",
            "jelly-a-2.jelly new",
            "jelly-a.jelly same",
            "jelly-c-2.jelly new"
        ]
    );
    let after = scratch.files("entries");
    assert!(before.iter().all(|file| after.contains(file)) && after.len() == before.len() + 4);
    let again = scratch.import_unfitted("thread.md", &[]);
    assert!(
        again.out.contains("1 changed, 3 unchanged") && scratch.files("entries") == after,
        "{}",
        again.out
    );
}

#[test]
fn a_saved_page_gives_authors_dates_and_the_table() {
    let signature = |name: &str, date: &str| {
        format!(
            "<div class='user-action-time'><span title='{date}' class='relativetime'>then</span></div><div class='user-details'><a href='/users/1'>{name}</a></div>"
        )
    };
    let page = format!(
        "<!DOCTYPE html><html><head><script>'<div class=answer>'</script></head><body><h1><a class='question-hyperlink'>Add one</a></h1>\
         <div class='question js-question'><div class='s-prose js-post-body'><h3>Examples</h3><table><tr><th>Input</th><th>Output</th></tr>\n\
         <tr>\n<td>1</td>\n<td>2</td></tr><tr><td><code>5</code></td><td>6</td></tr></table></div></div><h2 data-answercount='31'></h2>\
         <div class='answer js-answer' data-answerid='9'><div class='s-prose js-post-body'><h1>Antgolf, <s>3</s>2 bytes</h1><div><pre><code><span>1</span>+\n</code></pre></div></div>\
         {}{}<div class='comments'><code>not this</code></div></div>",
        signature("Editor", "2020-01-01 00:00:00Z"),
        signature("Author", "2016-03-14 23:00:00Z"),
    );
    let scratch = Scratch::empty().file("saved.html", page);
    let ran = scratch.import_unfitted("saved.html", &[]);
    assert!(
        ran.out.contains("2 cases") && ran.out.contains("30 more answers"),
        "{}{}",
        ran.out,
        ran.err
    );
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("antgolf-author.ant");
    assert_eq!(
        verdicts.get("antgolf-author.ant")["date"],
        "2016-03-14T23:00:00Z"
    );
    assert_eq!(verdicts.get("antgolf-author.ant")["claimed"], 2);
}

#[test]
fn a_folder_of_posts_is_read_in_order_with_its_question() {
    let question = "Is it odd?\n\n## Test cases\n\nThese should give a truthy value, as they are all odd:\n\n    1\n    3\n\nFalsy:\n\n    2\n    8\n";
    let scratch = Scratch::empty()
        .file("posts/question.md", question)
        .file("posts/10.md", "# Antgolf, 2 bytes\n\n    2%\n")
        .file("posts/9.html", "<h1>Jelly, 1 byte</h1><pre>Ḃ</pre>")
        .file("posts/picture.png", b"\x89PNG\xff");
    let report = scratch.import_unfitted("posts", &["--json"]).json();
    assert_eq!(
        [
            &report["entries"][0]["entry"],
            &report["skipped"][0]["heading"]
        ],
        ["jelly.jelly", "picture.png"]
    );
    assert_eq!(scratch.verdicts(&[]).get("antgolf.ant")["passed"], 4);
}

#[test]
fn a_questions_tags_tell_its_kind() {
    for (tag, body, file, content) in [
        (
            "kolmogorov-complexity",
            "<p>Print:</p><pre>Hello, World!\n</pre>",
            "output.txt",
            "Hello, World!\n",
        ),
        (
            "sequence",
            "<p>It starts:</p><pre>1, 4, 9, 16, ...\n</pre>",
            "terms.txt",
            "1, 4, 9, 16, ...\n",
        ),
        (
            "sequence",
            "<h2>Test cases</h2><pre>[1, 2] -> 3\n[4] -> 4\n</pre>",
            "cases.txt",
            "[1, 2] -> 3\n[4] -> 4\n",
        ),
        (
            "math",
            "<pre>a = b + c</pre><h2>Test cases</h2><pre>2 -> 1.41421\n9 -> 3\n</pre>",
            "challenge.toml",
            "tolerance = 0.00001",
        ),
    ] {
        let question =
            json!({"items": [{"question_id": 1, "title": "T", "tags": [tag], "body": body}]});
        let scratch = Scratch::empty().file("question.json", question.to_string());
        scratch.import_unfitted("question.json", &[]);
        assert!(
            scratch.read(file).contains(content),
            "{}",
            scratch.read(file)
        );
    }
}

#[test]
fn with_no_table_the_entries_wait_for_fit() {
    let scratch = Scratch::empty().file("thread.md", "# Ruby, 8 bytes\n\n    ->n{n+1}\n");
    let ran = scratch.import_unfitted("thread.md", &[]);
    assert!(
        ran.status == 0 && ran.out.contains("No table was found"),
        "{}",
        ran.out
    );
    assert!(
        scratch
            .read("entries/ruby.rb.toml")
            .contains("call = \"unknown\"")
    );
}

#[test]
fn a_title_that_reads_as_a_score_still_heads_the_question() {
    let cases = "Go on.\n\n## Test cases\n\n    1 -> 2\n    5 -> 6\n\n";
    let answer = "# Ruby, 3 bytes\n\n    p 1\n\n";
    for thread in [
        format!("# Count to 100\n\n{cases}---\n\n{answer}"),
        format!("# Count to 100\n\n{cases}---\n\n{answer}").replace('\n', "\r"),
        format!("# Reverse 8 bits\n\n{cases}asked by A\n\n{answer}answered by B\n"),
    ] {
        let scratch = Scratch::empty().file("thread.md", &thread);
        let report = scratch.import_unfitted("thread.md", &["--json"]).json();
        assert_eq!(report["entries"].as_array().unwrap().len(), 1, "{thread}");
        assert_eq!(scratch.read("cases.txt"), TABLE, "{thread}");
    }

    let (_, report) = import("# Ruby, 30\n\n    p 1\n\n## Example\n\n    1\n");
    assert_eq!(report["entries"][0]["entry"], "ruby.rb");
}

#[test]
fn a_saved_page_is_read_without_what_its_scripts_added() {
    let formula = "<span class='math-container'><span class='MathJax_Preview'></span><span class='MathJax'><nobr><span class='mn'>2</span></nobr>\
        <span class='MJX_Assistive_MathML'><math><mn>2</mn></math></span></span><script type='math/tex'>2</script></span>";
    let drawn =
        "<mjx-container class='MathJax'><mjx-c></mjx-c><math><mn>2</mn></math></mjx-container>";
    let answer = |class: &str, score: &str, author: &str| {
        format!(
            "<div class='answer {class}'><div class='js-post-body'><h1>Jelly, {score} bytes</h1><pre><button>Copy</button><code>+1\n</code></pre></div>\
             <div class='user-details'>{author}</div></div>"
        )
    };
    let wiki =
        "community wiki</div><div class='user-details'><a>3 revs, 2 users 90%<br></a><a>Ada</a>";
    let page = [
        answer("", formula, wiki),
        answer("deleted-answer", "2", "Gone"),
        answer("", drawn, "Bo"),
    ];
    let scratch = Scratch::with_table(TABLE).file("saved.html", page.concat());
    scratch.import_unfitted("saved.html", &[]);
    assert_eq!(scratch.files("entries").len(), 4);
    for name in ["entries/jelly-ada.jelly", "entries/jelly-bo.jelly"] {
        assert_eq!(scratch.read(name), "+1\n");
        assert!(
            scratch
                .read(&format!("{name}.toml"))
                .contains("claimed = 2\n")
        );
    }
}

#[test]
fn an_author_is_named_as_written() {
    let (scratch, _) = import(
        "# Antgolf, 2 bytes\n\n    1+\n\nanswered by\u{a0}Ada 👩\u{200d}💻\u{a0}on\u{a0}2016-03-14\n\n\
         # Antgolf, 1 byte\n\n    )\n\nanswered by Bo on 2017-01-01\n",
    );
    assert_eq!(
        scratch.verdicts(&[]).get("antgolf-ada.ant")["date"],
        "2016-03-14"
    );
    assert!(
        scratch
            .verify(&["--markdown"])
            .out
            .contains("Ada 👩\u{200d}💻")
    );
}

#[test]
fn an_import_that_was_killed_is_finished_under_the_same_names() {
    let (scratch, _) = import(
        &["+1", "1+", "‘¹"]
            .map(|code| format!("# Jelly, 2 bytes\n\n    {code}\n\n"))
            .join("---\n"),
    );
    let whole = scratch.files("entries");
    for name in ["jelly-2.jelly", "jelly-3.jelly", "jelly-3.jelly.toml"] {
        std::fs::remove_file(scratch.path(&format!("entries/{name}"))).unwrap();
    }
    scratch.import_unfitted("thread.md", &[]);
    assert_eq!(scratch.files("entries"), whole);
}
