//! Has Cargo notice a new language's files, which are embedded by their folder.

fn main() {
    println!("cargo::rerun-if-changed=src/challenge/languages/built_in");
}
