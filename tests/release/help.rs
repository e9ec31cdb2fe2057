//! Runs every example in every `--help`, in a folder that has the files that they name.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::json;

use crate::common::{can_run, run};

const QUESTION: &str = "<h2>Test cases</h2><pre><code>1 -&gt; 2\n5 -&gt; 6\n</code></pre>";

const ANSWER: &str = "<h1>Antgolf, 1 byte</h1><pre><code>)</code></pre>";

/// Stands in for the site, and for GNU parallel, which here runs one short job only.
const SET_UP: &str = r#"
cp -R "$ROOT/golf" "$ROOT/examples" "$ROOT/README.md" .
mkdir -p submissions gaps/entries .zfunc .config/fish/completions .local/share/bash-completion/completions
printf '1 -> 2\n5 -> 6\n' | tee table.txt > gaps/cases.txt
echo 'lambda n:n+1' | tee mine.py > gaps/entries/mine.py
echo inc > submissions/a.antw
echo 'divisors sum dup pop' > mine.antw
echo "<div class='question'><div class='s-prose'>$QUESTION</div></div>
<div class='answer'><div class='s-prose'>$ANSWER</div></div>" > saved-page.html
antgolf() { if [ "$1" = import ]; then "$BINARY" "$@" --api "$API"; else "$BINARY" "$@"; fi; }
parallel() { eval "$(echo "$*" | sed 's/{}/1/; s/:::.*/--max-bytes 1/')"; }
"#;

/// Serves an API that knows one question and its answer, and gives its address.
fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request = lines.take_while(|line| !line.is_empty()).join("\n");
            let question = json!({"question_id": 75522, "title": "Next", "body": QUESTION});
            let answer = json!({"question_id": 75522, "answer_id": 1, "body": ANSWER});
            let body =
                json!({"items": [if request.contains("/answers") { answer } else { question }]});
            write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{body}").unwrap();
        }
    });
    address
}

/// The indented lines under a heading.
fn section(help: &str, heading: &str) -> Vec<String> {
    let lines = help
        .lines()
        .skip_while(|it| !it.starts_with(heading))
        .skip(1);
    let indented = lines.map_while(|line| line.strip_prefix("  "));
    indented
        .filter(|it| !it.starts_with(' '))
        .map(Into::into)
        .collect()
}

fn failure(example: &str, api: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let ran = Command::new("sh")
        .args(["-c", &format!("{SET_UP}{example}")])
        .current_dir(&folder)
        .envs([
            ("ROOT", env!("CARGO_MANIFEST_DIR")),
            ("API", api),
            ("QUESTION", QUESTION),
            ("ANSWER", ANSWER),
        ])
        .envs([
            ("BINARY", Path::new(env!("CARGO_BIN_EXE_antgolf"))),
            ("HOME", folder.path()),
        ])
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let error = String::from_utf8_lossy(&ran.stderr);
    // A verdict of failure, or a search that finds nothing, is an answer too.
    let may_say_no = ["mine.py --random", "--shard"]
        .iter()
        .any(|it| example.contains(it));
    let is_done = ran.status.success() || may_say_no && ran.status.code() == Some(1);
    (!is_done || error.contains("Error")).then(|| format!("$ {example}\n{error}"))
}

#[cfg(unix)]
#[test]
fn every_example_in_the_help_runs() {
    let (help, api) = (run(&["--help"]).out, serve());
    let mut examples = section(&help, "Example");
    for line in section(&help, "Commands") {
        let name = line.split(' ').next().unwrap();
        if name != "help" {
            let own = section(&run(&[name, "--help"]).out, "Example");
            assert!(!own.is_empty(), "{name} has no example");
            examples.extend(own);
        }
    }
    assert!(examples.len() > 30 && failure("antgolf run -w lines", &api).is_some());
    // The language server waits for an editor, and has tests that play one.
    examples.retain(|it| it != "antgolf lsp");
    let needs_python = |example: &str| example.contains(".py") || example.contains("/contest/");
    examples.retain(|it| !needs_python(it) || can_run(&["python3"]));
    let wrong = examples.iter().unique().filter_map(|it| failure(it, &api));
    assert_eq!(wrong.collect::<String>(), "");
}
