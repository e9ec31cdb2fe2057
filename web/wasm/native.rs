//! Answers the page's requests natively, one a line, for the test that compares wasm with this.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let mut output = io::stdout().lock();
    for request in io::stdin().lines() {
        writeln!(output, "{}", antgolf::playground(&request?, &|_| true))?;
    }
    Ok(())
}
