//! Importing from a mock of the Stack Exchange API, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::common::Ran;
use crate::support::Scratch;
use crate::{SAMPLE, SAMPLE_CASES};

const ADDRESS: &str = "https://codegolf.stackexchange.com/questions/7/gaps?noredirect=1";

fn reply(status: u16, body: impl ToString) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(body.to_string().as_bytes()).unwrap();
    let body = packer.finish().unwrap();
    let head = format!(
        "HTTP/1.1 {status} X\r\nContent-Encoding: gzip\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    [head.into_bytes(), body].concat()
}

fn page(items: &[Value], has_more: bool) -> Value {
    json!({"items": items, "has_more": has_more, "quota_remaining": 200})
}

fn question() -> Vec<u8> {
    let body = "<p>Find the gaps.</p><h2>Test cases</h2><pre><code>[3, 10, 14], 5 -&gt; [2, 1]\n[7], 10 -&gt; [3]\n</code></pre>";
    reply(
        200,
        page(
            &[json!({"question_id": 7, "title": "Mind the &quot;gap&quot;", "body": body})],
            false,
        ),
    )
}

fn sample_answers() -> Vec<Value> {
    let answer = |(post, id): (&str, u64)| {
        let (text, author) = post.rsplit_once("*answered by ").unwrap();
        let mut body = String::new();
        pulldown_cmark::html::push_html(&mut body, pulldown_cmark::Parser::new(text));
        let owner = json!({"display_name": author.trim().trim_end_matches('*')});
        json!({"answer_id": id, "question_id": 7, "creation_date": 1_457_996_400 + id, "body": body, "owner": owner})
    };
    SAMPLE.split("\n---\n").zip(100..).map(answer).collect()
}

/// Gives each call the next reply, and returns what was asked for and when.
fn import(scratch: &Scratch, replies: Vec<Vec<u8>>) -> (Ran, Vec<(String, Instant)>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let api = format!("http://{}/2.3", listener.local_addr().unwrap());
    let (log, calls) = mpsc::channel();
    std::thread::spawn(move || {
        for (reply, stream) in replies.into_iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            log.send((head[0].clone(), Instant::now())).unwrap();
            let _ = stream.write_all(&reply);
        }
    });
    (
        scratch.import_unfitted(ADDRESS, &["--api", &api, "--json"]),
        calls.try_iter().collect(),
    )
}

#[test]
fn pages_of_html_give_the_same_entries_as_the_markdown() {
    let written = Scratch::empty()
        .file("cases.jsonl", SAMPLE_CASES)
        .file("thread.md", SAMPLE);
    let from_markdown = written.import_unfitted("thread.md", &["--json"]).json();
    let answers = sample_answers();
    let mut first = page(&answers[..10], true);
    first["backoff"] = json!(1);
    let replies = vec![
        question(),
        reply(200, first),
        reply(200, page(&answers[9..20], true)),
        reply(200, page(&answers[20..], false)),
    ];
    let fetched = Scratch::empty().file("cases.jsonl", SAMPLE_CASES);
    let (ran, calls) = import(&fetched, replies);
    assert_eq!(ran.json(), from_markdown);
    assert_eq!(from_markdown["entries"].as_array().unwrap().len(), 26);
    let code = |scratch: &Scratch| {
        let mut files = scratch.files("entries");
        files.retain(|(name, _)| !name.ends_with(".toml"));
        files
    };
    assert_eq!(code(&fetched), code(&written));

    assert!(
        calls[0]
            .0
            .starts_with("GET /2.3/questions/7?site=codegolf&filter=withbody ")
    );
    assert!(
        calls[2]
            .0
            .contains("/questions/7/answers?page=2&pagesize=100&")
    );
    assert!(calls[2].1 - calls[1].1 >= Duration::from_secs(1));
    let facts = fetched.read("entries/python-user1.py.toml");
    assert!(
        facts.contains("2016-03-14T23:01:40Z")
            && facts.contains("codegolf.stackexchange.com/a/100"),
        "{facts}"
    );
}

#[test]
fn the_question_gives_the_table_and_an_owner_may_be_missing() {
    let body = "<h1>Antgolf, 5 bytes</h1><pre><code>$N$%F\n</code></pre>";
    let answers = [
        json!({"answer_id": 1, "body": body}),
        json!({"answer_id": 2, "body": body, "owner": {"user_type": "does_not_exist"}}),
        json!({"answer_id": 3, "body": body, "owner": {"display_name": "Zo&#235; O&#39;Ant"}}),
    ];
    let scratch = Scratch::empty();
    let (ran, _) = import(
        &scratch,
        vec![question(), reply(200, page(&answers, false))],
    );
    assert!(
        ran.status == 0 && ran.err.contains("[3, 10, 14], 5  [2, 1]"),
        "{}",
        ran.err
    );
    assert!(scratch.read("challenge.toml").contains("Mind the \"gap\""));
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("antgolf.ant");
    verdicts.assert_passes("antgolf-2.ant");
    assert_eq!(verdicts.get("antgolf-zo-o-ant.ant")["author"], "Zoë O'Ant");
}

#[test]
fn each_failure_is_named_and_nothing_is_written() {
    let answers = sample_answers();
    let more = || reply(200, page(&answers[..3], true));
    let changed = |key: &str, value: u64| {
        let mut page = page(&answers[..3], true);
        page[key] = json!(value);
        reply(200, page)
    };
    let throttle = json!({"error_id": 502, "error_name": "throttle_violation", "error_message": "too many requests from this IP"});
    let cut = more()[..more().len() / 2].to_vec();
    for (replies, why) in [
        (vec![reply(200, page(&[], false))], "has no question 7"),
        (
            vec![question(), more(), reply(400, throttle)],
            "too many requests from this IP",
        ),
        (vec![question(), changed("quota_remaining", 0)], "quota"),
        (
            vec![question(), changed("backoff", 80_000)],
            "wait of 80000 s",
        ),
        (
            vec![question(), reply(503, "<html>Too Many Requests")],
            "status 503",
        ),
        (vec![question(), more(), cut], "cut off"),
        (vec![question(), more(), Vec::new()], "no answer from"),
        (
            vec![question(), reply(200, page(&[], true))],
            "promises more",
        ),
        (
            vec![question(), reply(200, " ".repeat(17 << 20))],
            "larger than 16 MiB",
        ),
    ] {
        let scratch = Scratch::empty();
        let (ran, _) = import(&scratch, replies);
        assert!(
            ran.status == 2 && ran.err.contains(why),
            "{why}: {}",
            ran.err
        );
        assert_eq!(scratch.files("."), []);
    }
}

#[test]
fn saved_replies_are_read_and_other_addresses_refused() {
    let answers = sample_answers();
    let pages = format!(
        "{}\n{}",
        page(&answers[..2], true),
        page(&answers[2..4], false)
    );
    let scratch = Scratch::empty()
        .file("cases.jsonl", SAMPLE_CASES)
        .file("saved.json", pages);
    assert_eq!(
        scratch.import_unfitted("saved.json", &["--json"]).json()["entries"][3]["entry"],
        "ruby-user4.rb"
    );
    // A port of the test's own, in case one of these were taken for a question.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let api = format!("http://{}", listener.local_addr().unwrap());
    drop(listener);
    for (source, why) in [
        (
            "https://codegolf.stackexchange.com/a/100",
            "an answer's address",
        ),
        (
            "https://example.org/questions/7",
            "expected a question's address",
        ),
        ("absent.md", "no such file"),
    ] {
        let ran = scratch.import_unfitted(source, &["--api", &api]);
        assert!(ran.status == 2 && ran.err.contains(why), "{}", ran.err);
    }
}

#[test]
fn a_reply_is_inflated_without_its_header_and_a_refused_page_26_keeps_the_rest() {
    let unmarked = |mut reply: Vec<u8>| {
        let at = "HTTP/1.1 200 X\r\n".len();
        reply.drain(at..at + "Content-Encoding: gzip\r\n".len());
        reply
    };
    let answer = |id: u64| json!({"answer_id": id, "body": "<h1>Jelly, 1 byte</h1><pre>a</pre>"});
    let question = json!({"question_id": 7, "title": "T", "body": "", "answer_count": 30});
    let refusal = json!({"error_name": "access_denied", "error_message": "page above 25 requires access token or app key"});
    let mut replies = vec![unmarked(reply(200, page(&[question], false)))];
    replies.extend((1..=25).map(|id| unmarked(reply(200, page(&[answer(id)], true)))));
    replies.push(reply(400, refusal));
    let (ran, _) = import(&Scratch::empty(), replies);
    assert!(
        ran.status == 0 && ran.err.contains("only the first 25 answers"),
        "{}",
        ran.err
    );
    assert_eq!(ran.json()["entries"].as_array().unwrap().len(), 25);
    assert!(
        ran.json()["warnings"]
            .to_string()
            .contains("5 more answers")
    );

    let mut saved = reply(200, page(&[answer(1)], false));
    saved.drain(..saved.iter().position(|&byte| byte == 0x1f).unwrap());
    let scratch = Scratch::empty().file("saved.json", saved);
    assert_eq!(scratch.import_unfitted("saved.json", &[]).status, 0);
}
