//! `antgolf fit`, and what `verify` makes of the keys that it writes.

use crate::support::{Scratch, can_run, run};

const DIFFERENCE: &str = "5, 3 -> 2\n1, 9 -> -8\n20, 4 -> 16\n";

#[test]
fn verify_hints_and_fit_changes_only_the_calling_keys() {
    if !can_run(&["python3"]) {
        return;
    }
    let facts = "# Mine.\nauthor = 'a' # really\n# Not found yet.\ncall = 'unknown'\ninverted = true # why\n";
    let scratch = Scratch::with_table(DIFFERENCE)
        .entry("a.py", "lambda b,a:a-b")
        .entry("a.py.toml", facts)
        .entry("b.py", "lambda a,b:a-b")
        .entry("c.py", "print(int(input())-int(input()))");
    let before = scratch.verdicts(&[]);
    before.assert_is("a.py", "not-run", "no way to call it was found");
    assert!(
        before.get("b.py")["notes"][0]
            .as_str()
            .unwrap()
            .contains("antgolf fit")
    );

    let ran = run(scratch.antgolf(&["fit", "."]));
    assert!(
        ran.status == 0 && ran.out.contains("c.py: passes as it stands"),
        "{}",
        ran.out
    );
    let facts = "# Mine.\nauthor = 'a' # really\n# Not found yet.\ncall = \"function\"\narguments = [2, 1]\n# why\n";
    assert_eq!(scratch.read("entries/a.py.toml"), facts);
    assert!(!scratch.path("entries/c.py.toml").exists());
    assert_eq!(scratch.verify(&[]).status, 0);
    let post = run(scratch.antgolf(&["post", ".", "entries/a.py"])).out;
    assert!(
        post.contains("A function.\nTakes the inputs in the order 2, 1."),
        "{post}"
    );
}

#[test]
fn a_way_that_the_user_wrote_is_kept_unless_another_passes() {
    let scratch = Scratch::with_table(DIFFERENCE)
        .entry("right.antw", "sub")
        .entry("right.antw.toml", "arguments = [2, 1]\n")
        .entry("wrong.antw", "mul")
        .entry("wrong.antw.toml", "arguments = [2, 1]\n");
    let ran = run(scratch.antgolf(&["fit", ".", "--json"]));
    assert_eq!(
        (ran.status, &ran.json()["entries"][1]["status"]),
        (1, &"not-run".into())
    );
    assert_eq!(scratch.read("entries/right.antw.toml"), "");
    assert_eq!(
        scratch.read("entries/wrong.antw.toml"),
        "arguments = [2, 1]\n"
    );
}

#[test]
fn no_reading_hides_what_the_table_looks_for() {
    if !can_run(&["python3"]) {
        return;
    }
    for (table, code) in [
        (
            "\"a\" -> \"a  \"\n\"abc\" -> \"abc\"\n\"bc\" -> \"bc \"\n",
            "lambda s:s",
        ),
        (
            "\"a \" -> \"a\"\n\"bc\" -> \"bc\"\n\"de  \" -> \"de\"\n",
            "lambda s:s",
        ),
        (
            "12 -> [1, 2]\n3 -> [3]\n21 -> [2, 1]\n",
            "lambda n:sorted(map(int,str(n)))",
        ),
        ("12 -> [1, 2]\n3 -> [3]\n4 -> [4]\n", "lambda n:n"),
        (
            "\"ab\" -> \"a b\"\n\"c\" -> \"c\"\n\"def\" -> \"d e f\"\n",
            "lambda s:'\\n'.join(s)",
        ),
    ] {
        let scratch = Scratch::with_table(table).entry("a.py", code);
        run(scratch.antgolf(&["fit", "."]));
        assert_eq!(
            scratch.verdicts(&[]).get("a.py")["status"],
            "fail",
            "{table}"
        );
    }
}

#[test]
fn a_mistake_in_the_keys_is_not_the_entrys_failure() {
    if !can_run(&["cc"]) {
        return;
    }
    for (facts, status, why) in [
        ("call = 'functoin'", "not-run", "did you mean `function`?"),
        ("call = 'function'\nfunction = 'f'", "not-run", "`types`"),
        ("forms = ['spraed']", "error", "did you mean `spread`?"),
    ] {
        let scratch = Scratch::with_table(DIFFERENCE)
            .entry("a.c", "f(a,b){return a-b;}")
            .entry("a.c.toml", facts);
        scratch.verdicts(&[]).assert_is("a.c", status, why);
    }
}
