//! Quoted strings, as written in words and in inputs.

/// The string that opens the text, in double or single quotes, and the text after it.
/// A backslash that starts no escape stands for itself, as ASCII art needs.
pub fn unquote(text: &str) -> Option<(String, &str)> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut rest = &text[1..];
    let mut string = String::new();
    loop {
        let (plain, marked) = rest.split_at(rest.find([quote, '\\'])?);
        string.push_str(plain);
        rest = &marked[1..];
        if marked.starts_with(quote) {
            return Some((string, rest));
        }
        let (character, length) = escape(rest).unwrap_or(('\\', 0));
        string.push(character);
        rest = &rest[length..];
    }
}

/// The character meant by what follows a backslash, and how many bytes say so.
fn escape(text: &str) -> Option<(char, usize)> {
    let hex = |start: usize, length: usize| {
        let digits = text.get(start..start + length)?;
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)
    };
    match text.as_bytes() {
        [b'n', ..] => Some(('\n', 1)),
        [b'r', ..] => Some(('\r', 1)),
        [b't', ..] => Some(('\t', 1)),
        [itself @ (b'\\' | b'"' | b'\''), ..] => Some((char::from(*itself), 1)),
        [b'u', b'{', digits @ ..] => {
            let length = digits.iter().take(7).position(|&byte| byte == b'}')?;
            Some((char::from_u32(hex(2, length)?)?, length + 3))
        }
        [b'u', _, _, _, _, b'\\', b'u', ..] if (0xd800..0xdc00).contains(&hex(1, 4)?) => {
            let pair = [hex(1, 4)? as u16, hex(7, 4)? as u16];
            Some((char::decode_utf16(pair).next()?.ok()?, 11))
        }
        [b'u', ..] => Some((char::from_u32(hex(1, 4)?)?, 5)),
        _ => None,
    }
}
