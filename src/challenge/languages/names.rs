//! A language's name as people write it.

use std::sync::LazyLock;

use regex_lite::Regex;

pub fn squashed(name: &str) -> String {
    name.replace(' ', "").to_lowercase()
}

/// Gives ever shorter forms of a name, without spaces or capitals: `Perl 6.c (Rakudo)` gives
/// `perl6` before `perl`.
pub fn ever_shorter(name: &str) -> Vec<String> {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        let version =
            r"(?:[\s(]*(?:v|es|version )?[\s<>=≥≤^]*(\d+(?:\.\w+)*)(?:-[a-z][\w.]*)?\+?)?";
        let remark = r"(?:\s*[()\[/&].*|\s*\+\s*\w.*|\s.*)?";
        Regex::new(&format!(r"(?is)^(.+?(?:\+\+)?){version}{remark}$")).expect("a fixed pattern")
    });
    let mut forms = vec![squashed(name)];
    // The name proper may be several words, so the longest comes first.
    let starts = name.match_indices(' ').map(|(at, _)| at + 1).take(2);
    let mut starts: Vec<usize> = [0].into_iter().chain(starts).collect();
    while let Some(start) = starts.pop() {
        let Some(parts) = PARTS.captures(&name[start..]) else {
            continue;
        };
        let base = format!("{}{}", &name[..start], &parts[1]);
        let mut version = parts.get(2).map_or("", |version| version.as_str());
        let rest = &name[start + parts[1].len()..];
        // `C Sharp` and `Java Bytecode` are languages of their own.
        if version.is_empty() && !is_remark(&base, rest) {
            continue;
        }
        while !version.is_empty() {
            forms.push(squashed(&format!("{base}{version}")));
            version = version.rsplit_once('.').map_or("", |(major, _)| major);
        }
        forms.push(squashed(&base));
    }
    // `POSIX awk` is AWK, unless a row has the whole name.
    if let Some((first, rest)) = name.split_once(' ')
        && QUALIFIERS.contains(&first.to_lowercase().as_str())
    {
        forms.extend(ever_shorter(rest.trim_start()));
    }
    forms
}

const QUALIFIERS: &[&str] = &[
    "posix", "gnu", "bsd", "unix", "linux", "ansi", "iso", "standard", "pure", "plain", "vanilla",
    "modern",
];

fn is_remark(name: &str, rest: &str) -> bool {
    const WORDS: &str = "with and or using on in for gcc clang tcc esnext unicode extended classic \
        legacy sbcs function lambda core script program repl console interpreter interactive .net";
    let word = rest.split_whitespace().next().unwrap_or("(").to_lowercase();
    // The C shell is not C.
    let is_shell = word == "shell" && name.len() > 1;
    is_shell
        || word.starts_with(['(', ')', '[', '/', '&', '+'])
        || WORDS.split(' ').any(|it| it == word)
}
