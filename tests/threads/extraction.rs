//! The code, language, flags, claim and link that a post gives.

use serde_json::{Value, json};

use crate::posts::tio_link;
use crate::support::{Scratch, run};

/// Imports the posts as one thread. Each must give one entry, whose code and keys are the given ones.
fn assert_entries(posts: &[(&str, &str, Value)]) -> Scratch {
    let thread: Vec<&str> = posts.iter().map(|post| post.0).collect();
    let scratch = Scratch::empty()
        .file("thread.md", thread.join("\n\n---\n\n"))
        .file("own.toml", "['C#']\nextensions = ['cs']\nrun = ['absent']");
    let flags = ["--json", "--languages", "own.toml"];
    let report = scratch.import_unfitted("thread.md", &flags).json();
    assert_eq!(report["skipped"], json!([]));
    let entries = report["entries"].as_array().unwrap();
    assert_eq!(entries.len(), posts.len(), "{report:#}");
    for ((post, code, keys), entry) in posts.iter().zip(entries) {
        let name = format!("entries/{}", entry["entry"].as_str().unwrap());
        assert_eq!(scratch.read(&name), format!("{code}\n"), "{post}");
        let facts: toml::Table = scratch.read(&format!("{name}.toml")).parse().unwrap();
        let facts: Value = serde_json::from_str(&json!(facts).to_string()).unwrap();
        for (key, value) in keys.as_object().unwrap() {
            let given = if key == "row" {
                &entry["language"]
            } else {
                &facts[key]
            };
            assert_eq!(given, value, "{key} of {post}");
        }
    }
    scratch
}

#[test]
fn the_code_is_found_wherever_it_stands() {
    let loops = "def f(n):\n s=0\n for i in range(n):\n\tfor j in\"abc\":\n\t\ts+=1\n return s";
    let shown = loops.replace('\t', "        ");
    assert_entries(&[
        (
            "# Perl, 9 bytes\n\nIncludes +1 for `-p`\n\n    a.pl<in\n\nThe file:\n\n    #!/usr/bin/perl -p\n    $_*=$_+1",
            "$_*=$_+1",
            json!({"penalty": 1}),
        ),
        (
            "# JavaScript, 6 bytes\n\n`n=>n*3`\n\n    > f(2)\n    6\n    > f(4)\n    12",
            "n=>n*3",
            json!({}),
        ),
        (
            "# JavaScript, 1 byte\n\n    12\n\nIt ignores `n`.",
            "12",
            json!({}),
        ),
        (
            "# JavaScript, 25 bytes\n\n```\nf=\n(a,b)=>`${a*b+3}\n`.trim()\n;\n```",
            "(a,b)=>`${a*b+3}\n`.trim()",
            json!({}),
        ),
        (
            "# JavaScript, 25 bytes\n\n```\nf=\n(a,b)=>`${a*b+3}\n`.trim()\n\nconsole.log(f(1,2))\n```",
            "(a,b)=>`${a*b+3}\n`.trim()",
            json!({}),
        ),
        (
            &format!("# Python 2, 67 bytes\n\n```\n{shown}\n```"),
            loops,
            json!({}),
        ),
        (
            "# 05AB1E, 3 bytes\n\n    3    # push three\n     *>  # multiply, add one",
            "3*>",
            json!({}),
        ),
        (
            "# Jelly, 2 bytes\n\n    ×3  Main link\n    ×   Multiply",
            "×3",
            json!({}),
        ),
        (
            "# Perl 5 `-p`, 0 bytes\n\nThere is no code: `-p` does it all.",
            "",
            json!({"claimed": 0, "flags": ["-p"]}),
        ),
        (
            "# Vyxal `s`, 0 bytes\n\n```\n```",
            "",
            json!({"flags": ["s"]}),
        ),
        (
            "# Java, 4 + 19 bytes\n\n    n->n\n\nWith `import java.util.*;`",
            "import java.util.*;n->n",
            json!({"penalty": null}),
        ),
        (
            "# Japt, 4 bytes\n\n    `é`\n\n[Test it](https://example.org/?v=1&code=YOmFYA==)",
            "`é\u{85}`",
            json!({}),
        ),
        (
            "# Pyth, 3 bytes\n\n    \"a\n\n[Test it](https://example.org/?code=%22a%01&input=)",
            "\"a\u{1}",
            json!({}),
        ),
        (
            "# Pyth, 3 bytes\n\n<pre><code>\"a&#133;</code></pre>",
            "\"a\u{85}",
            json!({}),
        ),
    ]);
}

#[test]
fn flags_and_their_cost_are_read() {
    let (sum, empty_value) = (
        "{for(;i++<NF;)t+=$i}$0=t",
        json!({"row": "AWK", "flags": ["-F", ""], "penalty": null}),
    );
    let costs = |flag: &str, penalty: usize| json!({"flags": [flag], "penalty": penalty});
    assert_entries(&[
        (
            &format!("# AWK, 24 bytes\n\n    {sum}\n\nCall it as `awk -F \"\" -f sum.awk`."),
            sum,
            empty_value.clone(),
        ),
        (
            &format!("# AWK `-F ''`, 24 bytes\n\n    {sum}"),
            sum,
            empty_value.clone(),
        ),
        (
            &format!("# GNU AWK -F '', 24 bytes\n\n    {sum}"),
            sum,
            empty_value,
        ),
        (
            "# Perl 5, 6 bytes\n\nIncludes +1 for `-p`\n\n    $_*=3",
            "$_*=3",
            costs("-p", 1),
        ),
        (
            "# Perl, 19 bytes\n\n    s/\\+|\\n/$^I\\n/g\n\nIncludes +4 for `-Xpi`\n\n    perl -Xpi% tag.pl",
            "s/\\+|\\n/$^I\\n/g",
            costs("-Xpi", 4),
        ),
        (
            "# Perl, 15 bytes\n\nIncludes +1 for `-p`\n\n    triple.pl\n    12\n    ^D\n\n`triple.pl`:\n\n    $_=$_+$_+$_+00",
            "$_=$_+$_+$_+00",
            costs("-p", 1),
        ),
        (
            "# Perl, 6 bytes\n\n    #!perl -p\n    $_*=3",
            "$_*=3",
            costs("-p", 1),
        ),
        (
            "# Perl, 6 bytes\n\n    echo 4 | perl -pe '$_*=3'",
            "$_*=3",
            costs("-p", 1),
        ),
        (
            "# Japt, 4 bytes\n\n    *3\n\n+2 for the -R flag.",
            "*3",
            costs("-R", 2),
        ),
        (
            "# Python, 3 bytes\n\n    abs\n\nTry `python -m timeit`.",
            "abs",
            json!({"flags": null}),
        ),
    ]);
}

#[test]
fn a_language_keeps_its_version_and_gives_up_its_flags() {
    let posts = [
        ("Vyxal j", "Vyxal", json!(["j"])),
        ("Vyxal `Ṁs`", "Vyxal", json!(["Ṁs"])),
        ("Vyxal 3 j", "Vyxal 3", json!(["j"])),
        ("Vyxal 3", "Vyxal 3", Value::Null),
        ("Thunno 2", "Thunno 2", Value::Null),
        ("Thunno 2 `S`", "Thunno 2", json!(["S"])),
        ("05AB1E (legacy)", "05AB1E (legacy)", Value::Null),
        ("Japt v2.0a0 `-R`", "Japt v2.0a0", json!(["-R"])),
        ("Pip Classic", "Pip Classic", Value::Null),
        ("Dyalog APL", "Dyalog APL", Value::Null),
        ("Python + `math`", "Python", Value::Null),
        ("Python<sup>2</sup>", "Python", Value::Null),
        (":]", ":]", Value::Null),
    ]
    .map(|(heading, name, flags)| {
        (
            format!("# {heading}, 2<sup>1</sup> bytes\n\n    +1"),
            json!({"language": name, "flags": flags, "claimed": 2}),
        )
    });
    assert_entries(
        &posts
            .each_ref()
            .map(|(post, keys)| (post.as_str(), "+1", keys.clone())),
    );
}

#[test]
fn a_heading_names_its_language_or_has_the_one_above() {
    let python = json!({"row": "Python", "claimed": 12});
    assert_entries(&[
        (
            "## C#\n\n    n=>n*3\n\nSix bytes.",
            "n=>n*3",
            json!({"row": "C#"}),
        ),
        (
            "**C# - 6**\n\n    n=>3*n",
            "n=>3*n",
            json!({"row": "C#", "claimed": 6}),
        ),
        (
            "# POSIX awk, 11 bytes\n\n    {print$1*3}",
            "{print$1*3}",
            json!({"row": "AWK"}),
        ),
        (
            "# Bash script, 12 bytes\n\n    echo $[$1*3]",
            "echo $[$1*3]",
            json!({"row": "Bash"}),
        ),
        (
            "# JavaScript Shell, 4 bytes\n\n    n=>n",
            "n=>n",
            json!({"row": "JavaScript"}),
        ),
        (
            "# Python 3, 12 bytes\n\n### -2 bytes thanks to a friend\n\n    lambda n:n*3",
            "lambda n:n*3",
            python,
        ),
    ]);
    let headings = [
        "Python 3",
        "No spaces",
        "Lookup table",
        "Shorter",
        "Coconut",
    ];
    let post = headings.map(|name| format!("## {name}, 3 bytes\n\n    abs\n\n"));
    let scratch = Scratch::empty().file("thread.md", post.concat());
    let report = scratch.import_unfitted("thread.md", &["--json"]).json();
    let languages = report["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["language"].clone());
    assert_eq!(
        Value::from_iter(languages),
        json!(["Python", "Python", "Python", "Python", "Coconut"])
    );
}

#[test]
fn an_entry_keeps_its_own_link_and_only_that_links_flags() {
    let link = |code: &str, flag: &str| {
        tio_link(
            &[
                b"x\xff\xff",
                code.as_bytes(),
                b"\xff\xfeoptions\xff",
                flag.as_bytes(),
            ]
            .concat(),
        )
    };
    let address = |link: &str| link["[Try it](".len()..link.len() - 1].to_owned();
    let (own, other) = (link("$_++", "-p"), link("Print(1);", "-v"));
    let long = own.replace(')', &format!("{})", "=".repeat(16 << 10)));
    assert_entries(&[
        (
            &format!("# Perl, 4 bytes\n\n    $_++\n\n{other} {own}"),
            "$_++",
            json!({"link": address(&own), "flags": ["-p"]}),
        ),
        (
            &format!("# Perl `-n`, 4 bytes\n\n    $_++\n\n{own}"),
            "$_++",
            json!({"flags": ["-n"]}),
        ),
        (
            &format!("# Charcoal, 1 byte\n\n    ¹\n\n{other}"),
            "¹",
            json!({"link": address(&other), "flags": null}),
        ),
        (
            &format!("# Perl, 4 bytes\n\n    $_++\n\n{long}"),
            "$_++",
            json!({"link": null, "flags": ["-p"]}),
        ),
    ]);
}

#[test]
fn what_cannot_be_counted_keeps_its_claim() {
    let uncounted = |claimed: Value| json!({"claimed": claimed, "claim-only": true});
    let listing = "40  inc eax\nC3  ret\nret";
    let scratch = assert_entries(&[
        (
            &format!("# x86 machine code, 3 bytes\n\n```\n{listing}\n```"),
            listing,
            uncounted(json!(3)),
        ),
        (
            "# Vyxal, 19 bits<sup>v2</sup>, 2.375 bytes\n\n    3*›",
            "3*›",
            uncounted(json!(2.375)),
        ),
        (
            "# Vyxal, 16 bits, 2 bytes\n\n    3*›",
            "3*›",
            uncounted(json!(2)),
        ),
        (
            "# Nibbles, 3 nibbles\n\n    *3$",
            "*3$",
            uncounted(json!(1.5)),
        ),
        (
            "# TI-Basic, 2 bytes\n\n    3Ans",
            "3Ans",
            json!({"claimed": 2}),
        ),
    ]);
    let scores = run(scratch.antgolf(&["score", "entries"]));
    assert!(
        scores.status == 0 && scores.out.contains("not counted, claimed 2.375"),
        "{}",
        scores.out
    );
    std::fs::remove_dir_all(scratch.path("entries")).unwrap();
    let report = scratch.import_unfitted("thread.md", &[]).out;
    assert_eq!(
        [scores.out, report].map(|it| it.matches("not counted").count()),
        [5, 5]
    );

    let names = ["W", "Add++", "Jolf", "Convex", "Itr", "Arn", "TinyAPL"];
    scratch.write(
        "thread.md",
        names
            .map(|name| format!("# {name}, 2 bytes\n\n    ×é\n\n"))
            .join("---\n"),
    );
    let report = scratch.import_unfitted("thread.md", &["--json"]).json();
    let bytes = report["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["bytes"].clone());
    assert_eq!(Value::from_iter(bytes), json!([2, 2, 2, 2, 2, 2, 2]));
}
