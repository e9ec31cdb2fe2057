//! The 256 glyphs that show a program's bytes, and the bytes that are syntax.
//!
//! Every glyph is in WGL4, the set that Consolas, Menlo, Courier New and DejaVu Sans Mono share.

use super::Diagnostic;

const ROWS: [&str; 16] = [
    "αњγδεζηθλμ\nξπςστ",
    "φψωΓΔΘΛΞΠΣΦΨΩБДЖ",
    " !\"#$%&'()*+,-./",
    "0123456789:;<=>?",
    "@ABCDEFGHIJKLMNO",
    "PQRSTUVWXYZ[\\]^_",
    "`abcdefghijklmno",
    "pqrstuvwxyz{|}~■",
    "ИЛЦЧШЩЪЫЭЮЯЄЉЊЂ♫",
    "бджилцчшщъыэюяєљ",
    "¡¢£¤¥¦§«¬°±¶·»¿×",
    "÷ÆÐØÞßæðøþĦħŁłŊŋ",
    "ŒœŦŧƒ†‡‰€₣←↑→↓↔↕",
    "∂√∞∩∫≈≡≤≥⌂⌐┌┐└┘├",
    "┤┬┴┼╫║╔╗╚╝╠╣╥╨╪╬",
    "▀▄▌▐░▓□▬▲►▼◄◊○●☼",
];

pub const GLYPHS: [char; 256] = {
    let mut glyphs = ['\0'; 256];
    let mut byte = 0;
    while byte < 256 {
        glyphs[byte] = nth_char(ROWS[byte / 16], byte % 16);
        byte += 1;
    }
    glyphs
};

/// `str::chars` cannot be called in a constant.
pub(super) const fn nth_char(text: &str, mut index: usize) -> char {
    let mut bytes = text.as_bytes();
    loop {
        let (code, rest) = match *bytes {
            [a @ ..0x80, ref rest @ ..] => (a as u32, rest),
            [a @ ..0xe0, b, ref rest @ ..] => ((a as u32 & 31) << 6 | b as u32 & 63, rest),
            [a, b, c, ref rest @ ..] => {
                let code = (a as u32 & 15) << 12 | (b as u32 & 63) << 6 | c as u32 & 63;
                (code, rest)
            }
            _ => return '\0',
        };
        if index == 0 {
            return char::from_u32(code).expect("the text is UTF-8");
        }
        (bytes, index) = (rest, index - 1);
    }
}

pub const fn byte(glyph: char) -> Option<u8> {
    if matches!(glyph, ' '..='~') {
        return Some(glyph as u8);
    }
    let mut byte = 0;
    while byte < 256 {
        if GLYPHS[byte] == glyph {
            return Some(byte as u8);
        }
        byte += 1;
    }
    None
}

pub(super) const fn known(glyph: char) -> u8 {
    byte(glyph).expect("the glyph is in the code page")
}

pub const END: u8 = b']';
pub const END_ALL: u8 = b'}';
pub const DIVIDER: u8 = b'|';
pub const BLOCK: u8 = b'{';
pub const GROUP_TWO: u8 = known('†');
pub const GROUP_THREE: u8 = known('‡');
pub const PREFIX: u8 = b'#';
pub const SHORT_NUMBER: u8 = known('°');
pub const PACKED_NUMBER: u8 = known('»');
pub const PACKED_TEXT: u8 = known('«');
pub const DICTIONARY_TEXT: u8 = known('₣');
pub const PACKED_LIST: u8 = known('║');
/// Special only inside a quoted string.
pub const ESCAPE: u8 = known('¤');

/// The words that are syntax rather than commands, with their bytes and what they do.
pub const KEYWORDS: [(&str, u8, &str); 4] = [
    ("block", BLOCK, "groups commands into one operand"),
    (
        "do",
        DIVIDER,
        "starts the second part of a `while` or an `if`",
    ),
    (
        "else",
        DIVIDER,
        "starts the second part of an `if` or a `while`",
    ),
    ("end", END, "closes one block or list"),
];

pub fn to_glyphs(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| GLYPHS[byte as usize]).collect()
}

pub fn from_glyphs(glyphs: &str) -> Result<Vec<u8>, Vec<Diagnostic>> {
    let foreign = glyphs.char_indices().filter(|&(_, c)| byte(c).is_none());
    let errors = foreign.take(Diagnostic::MOST).map(|(offset, character)| {
        let code = u32::from(character);
        Diagnostic::new(
            offset..offset + character.len_utf8(),
            format!("`{character}` (U+{code:04X}) is not in the code page"),
            "not a glyph",
        )
        .with_help(format!("inside a quoted string, write it as ¤{code:x};"))
    });
    match errors.collect::<Vec<_>>() {
        errors if errors.is_empty() => Ok(glyphs.chars().filter_map(byte).collect()),
        errors => Err(errors),
    }
}
