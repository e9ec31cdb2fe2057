//! Generators and checkers in other languages, and `--random` with only a reference.

use crate::support::{Scratch, can_run};

const GENERATOR: &str = "import json, random
size, seed = map(json.loads, open(0))
random.seed(seed)
print(json.dumps('é\\n' * random.randint(1, 900)))
print(json.dumps([size, 0.5]))";

fn generated(generator: &str) -> Scratch {
    Scratch::with_table("\"ab\", [1] -> 2\n\"c\", [2] -> 1\n")
        .file(
            "challenge.toml",
            "generator = 'g.py'\nreference = 'right.antw'",
        )
        .file("g.py", generator)
        .entry("right.antw", "length")
        .entry("wrong.antw", "length 3 mod")
}

#[test]
fn a_generator_in_python_is_repeated_by_its_seed() {
    if !can_run(&["python3"]) {
        return;
    }
    let scratch = generated(GENERATOR);
    let first_input = |seed| {
        let verdicts = scratch.verdicts(&["--random", "3", "--seed", seed]);
        assert_eq!(verdicts.get("right.antw")["random_passed"], 3);
        verdicts.get("wrong.antw")["failures"][0]["shrunk_from"].to_string()
    };
    let input = first_input("1");
    assert!(
        input.contains(r"é\\né") && input.contains("[1, 0.5]"),
        "{input}"
    );
    assert!(input == first_input("1") && input != first_input("2"));
}

#[test]
fn a_faulty_generator_or_checker_is_the_challenges_fault() {
    if !can_run(&["python3"]) {
        return;
    }
    let faults = [
        ("generator", "1/0", "at size 1, the generator met an error"),
        ("generator", "print(['a'])", "one JSON value on a line"),
        ("generator", "pass", "printed no inputs"),
        ("generator", "open(CASES)", "FileNotFoundError"),
        ("checker", "open(CASES)", "FileNotFoundError"),
        ("checker", "print('wrong')", "not true or false"),
        ("checker", "exit(0)", "neither true nor false"),
    ];
    for (role, code, why) in faults {
        let scratch = generated("");
        let settings = format!("{role} = 'g.py'\nreference = 'right.antw'");
        scratch.write("challenge.toml", settings);
        let cases = format!("{:?}", scratch.path("cases.txt"));
        scratch.write("g.py", code.replace("CASES", &cases));
        let ran = scratch.verify(&["--random", "2"]);
        assert!(
            ran.status == 2 && ran.err.contains(why),
            "{code}: {}",
            ran.err
        );
    }
}

#[test]
fn a_checker_gets_the_inputs_the_answer_and_the_output() {
    if !can_run(&["python3", "cc"]) {
        return;
    }
    let checkers = [
        (
            "k.py",
            "n, _, got = map(int, open(0)); assert n < 7000 or got == 7001, n; print(got > n)",
        ),
        (
            "k.c",
            "int main(){int n,e,g;scanf(\"%d%d%d\",&n,&e,&g);puts(g>n&&g!=14000?\"1\":\"0\");}",
        ),
    ];
    for (name, code) in checkers {
        let scratch = Scratch::with_table("1 -> 5\n2 -> 9\n")
            .file("secret.txt", "7000 -> 9000\n")
            .file(
                "challenge.toml",
                format!("checker = '{name}'\nhidden = 'secret.txt'"),
            )
            .file(name, code)
            .entry("next.antw", "inc")
            .entry("twice.antw", "double")
            .entry("same.antw", "1 mul");
        let verdicts = scratch.verdicts(&[]);
        verdicts.assert_passes("next.antw");
        verdicts.assert_is("same.antw", "fail", "the checker refuses it");
        let twice = verdicts.get("twice.antw");
        assert!(twice["status"] == "fail" && twice["passed"] == 2, "{twice}");
        assert!(!twice.to_string().contains("7000"));
        assert_eq!(scratch.run(&["post", ".", "entries/next.antw"]).status, 0);
    }
}

#[test]
fn with_only_a_reference_a_difference_is_a_doubt() {
    let scratch = Scratch::with_table("10 -> 20\n20 -> 40\n90 -> 180\n")
        .file("challenge.toml", "reference = 'right.antw'")
        .entry("right.antw", "double")
        .entry("tens.antw", "dup 10 mod sub double");
    let flags = ["--random", "10", "--seed", "4"];
    let verdicts = scratch.verdicts(&flags);
    let (right, tens) = (verdicts.get("right.antw"), verdicts.get("tens.antw"));
    assert!(right["random_passed"] == 10 && right["doubts"].is_null());
    assert!(tens["rank"] == 2 && tens["doubts"][0]["cause"] == "wrong");
    let ran = scratch.verify(&flags);
    assert_eq!((ran.status, &ran.out), (0, &scratch.verify(&flags).out));
    assert_ne!(
        *tens,
        *scratch
            .verdicts(&["--random", "10", "--seed", "5"])
            .get("tens.antw")
    );
    let said = [
        "10 varied with --seed 4",
        "verified (with a doubt)",
        "may not be valid",
    ];
    assert!(said.iter().all(|it| ran.out.contains(it)), "{}", ran.out);

    let ran = scratch.entry("right.antw", "inc").verify(&flags);
    assert!(ran.status == 2 && ran.err.contains("the reference fails on line 1"));
}
