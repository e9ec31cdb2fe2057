//! The words around a table: titles, comments, and the names of columns.

// Each list is in the singular; `is_in` allows a plural.
pub const INPUT: &str = "input in stdin argument arg parameter param given";
pub const OUTPUT: &str = "output out stdout result expected answer ans return solution";
/// What a column of data is often called.
pub const DATA: &str = "number integer string str text word list array matrix value sequence \
    sentence length count sum size index name grid";
/// What a column that is neither input nor output is often called.
pub const ASIDE: &str = "why explanation note comment reason remark description working step hint";
pub const TITLE: &str = "test case testcase example sample format";

/// Returns the words of a text in lower case, with foreign names for columns put into English.
pub fn of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).map(in_english)
}

fn in_english(word: String) -> String {
    match word.as_str() {
        "entrada" | "entrée" | "eingabe" | "invoer" | "ingresso" | "wejście" | "ввод" | "вход"
        | "输入" | "入力" => "input".to_owned(),
        "saída" | "saida" | "salida" | "sortie" | "ausgabe" | "uitvoer" | "uscita" | "wyjście"
        | "вывод" | "выход" | "输出" | "出力" => "output".to_owned(),
        "resultado" | "résultat" | "ergebnis" | "risultato" | "результат" => {
            "result".to_owned()
        }
        _ => word,
    }
}

pub fn is_in(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    list.contains(singular) && list.split(' ').any(|item| item == word || item == singular)
}

pub fn mentions(text: &str, list: &str) -> bool {
    of(text).any(|word| is_in(&word, list))
}

/// Whether a column's name has one of these words in it.
pub fn names(name: &str, list: &str) -> bool {
    // In a phrase, `in` and `out` are ordinary words.
    let is_alone = of(name).nth(1).is_none();
    let mut words = of(name).filter(|word| is_alone || !matches!(word.as_str(), "in" | "out"));
    words.any(|word| is_in(&word, list))
}

/// A heading's text without Markdown's marks for headings and emphasis.
pub fn undecorated(text: &str) -> &str {
    text.trim_matches([' ', '\t', '#', '*', '_', '=', '/'])
}

/// Returns a line's text without its comment mark, if the whole line is a comment.
pub fn comment(text: &str) -> Option<&str> {
    let text = text.trim();
    let words = match text.trim_start_matches('#') {
        words if words.len() < text.len() => words.strip_prefix(' ')?,
        _ => text.strip_prefix("//").or(text.strip_prefix("<!--"))?,
    };
    words.contains(char::is_alphanumeric).then_some(words)
}

/// Counts the words in a text. Returns 0 if most of its tokens are not words.
pub fn prose(text: &str) -> usize {
    let is_word = |token: &str| {
        let word = token.trim_matches(|it: char| it.is_ascii_punctuation());
        let is_letter = |it: char| it.is_alphabetic() || "'’-/".contains(it);
        !word.is_empty() && word.chars().all(is_letter)
    };
    if text.trim_start().starts_with(['"', '\'', '[']) {
        return 0;
    }
    let (found, all) = (text.split_whitespace()).fold((0, 0), |(found, all), token| {
        (found + usize::from(is_word(token)), all + 1)
    });
    if found * 2 >= all { found } else { 0 }
}

/// Whether a text has an arrow, as a whole row would.
pub fn has_arrow(text: &str) -> bool {
    let arrows = [" -> ", " => ", "-->", "==>", "→"];
    arrows.iter().any(|it| text.contains(it))
}

/// Whether a line separates two alternatives, as `or` and `Or mirrored:` do.
pub fn is_or(text: &str) -> bool {
    let (word, rest) = text.trim().split_at_checked(2).unwrap_or_default();
    word.eq_ignore_ascii_case("or")
        && (matches!(rest, "" | ":") || rest.starts_with(' ') && rest.ends_with(':'))
}

/// The truth that a cell states in a word.
pub fn truth(cell: &str) -> Option<bool> {
    let is = |word: &&str| word.eq_ignore_ascii_case(cell.trim());
    let is_true = ["truthy", "true", "truthey"].iter().any(is);
    (is_true || ["falsy", "falsey", "false"].iter().any(is)).then_some(is_true)
}

/// As [`truth`], with the other ways in which a table says yes and no.
pub fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.trim().to_lowercase().as_str() {
        "1" | "yes" => Some(true),
        "0" | "no" => Some(false),
        _ => truth(cell),
    }
}
