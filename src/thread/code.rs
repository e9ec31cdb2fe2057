//! Which of the code in a post is the answer. Each candidate has a price, and the cheapest wins.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use itertools::{Itertools, iproduct};

use super::mends;

/// In bytes. The site allows no longer a post.
pub const LONGEST: usize = 64 << 10;
/// Of each kind of offer.
const MOST_TRIED: usize = 12;

// The price of where a candidate comes from.
const RESTORED: usize = 0;
const FIRST_BLOCK: usize = 3;
const ELSEWHERE: usize = 4;
const MENDED: usize = 6;
const LONG_PART: usize = 14;
const NO_CODE: usize = 18;
/// Above a near miss, as one of many small pieces may have the claimed size by chance.
const SCRAP: usize = 27;

// The price of its size.
const EXACT: usize = 0;
/// `66 + 18` may count an import that is in the code, or a flag that is not.
const PENALTY_INSIDE: usize = 2;
const PENALTY_UNSTATED: usize = 8;
const NEAR: usize = 20;
const FAR: usize = 60;

/// What a post offers.
pub struct Offers<'a> {
    pub blocks: Vec<&'a str>,
    pub spans: Vec<&'a str>,
    /// From links to Try It Online and Attempt This Online.
    pub linked: Vec<&'a [u8]>,
    /// Of all its links.
    pub addresses: Vec<&'a str>,
}

/// What the post says of the code's size.
pub struct Size {
    pub claimed: Option<usize>,
    /// Whether the post may show only a listing of what is counted.
    pub is_listing: bool,
    /// What the heading or the text says is not code.
    pub stated_penalty: usize,
    /// The most that flags which the post mentions could cost.
    pub most_penalty: usize,
}

pub struct Code<'a> {
    pub bytes: Vec<u8>,
    /// What it was made from.
    pub source: &'a [u8],
    /// What was done to that.
    pub mend: Option<&'static str>,
    price: usize,
    /// The highest price of size at which it can still be the answer.
    worst_size: usize,
}

/// The code and, if it has the claimed size, the part of the claim that is not code.
/// `count` gives each way in which the author may have counted some code.
pub fn choose<'a>(
    offers: &Offers<'a>,
    size: &Size,
    count: impl Fn(&[u8]) -> [usize; 2],
) -> Option<(Code<'a>, Option<usize>)> {
    let priced = candidates(offers).into_iter().filter_map(|code| {
        // Any piece of a listing that has the claimed size has it by chance.
        let is_whole =
            matches!(code.price, 0..=ELSEWHERE | NO_CODE) || code.mend == Some(mends::HEX_DUMP);
        let claimed = size.claimed.filter(|_| is_whole || !size.is_listing);
        let may_have_flags = matches!(code.mend, None | Some(mends::COMMAND));
        let price = |(claimed, count): (usize, usize)| match claimed.checked_sub(count) {
            Some(rest) if rest == size.stated_penalty => (EXACT, Some(rest)),
            Some(0) => (PENALTY_INSIDE, Some(0)),
            Some(rest) if may_have_flags && rest <= size.most_penalty => {
                (PENALTY_UNSTATED, Some(rest))
            }
            _ if claimed.abs_diff(count + size.stated_penalty) <= claimed / 4 + 1 => (NEAR, None),
            _ => (FAR, None),
        };
        let prices = iproduct!(claimed, count(&code.bytes)).map(price);
        let (price, penalty) = prices.min().unwrap_or((FAR, None));
        (penalty.is_some() || price <= code.worst_size).then_some((
            code.price + price,
            code,
            penalty,
        ))
    });
    let (_, code, penalty) = priced.min_by_key(|(price, ..)| *price)?;
    Some((code, penalty))
}

/// Of two with one price, the earlier is the likelier.
fn candidates<'a>(offers: &Offers<'a>) -> Vec<Code<'a>> {
    let fits = |code: &[u8]| !code.trim_ascii().is_empty() && code.len() <= LONGEST;
    let [blocks, spans] = [&offers.blocks, &offers.spans].map(|all| {
        let fitting = all.iter().copied().filter(|code| fits(code.as_bytes()));
        fitting.take(MOST_TRIED).collect_vec()
    });
    let linked = offers.linked.iter().copied().filter(|code| fits(code));
    let mut all = Vec::new();
    let mut add = |price, worst_size, source: &'a [u8], bytes: Vec<u8>, mend| {
        all.push(Code {
            bytes,
            source,
            mend,
            price,
            worst_size,
        });
    };
    let from_link = Some("took the code from its link");

    if let Some(first) = blocks.first() {
        let source = first.as_bytes();
        let queried = offers
            .addresses
            .iter()
            .take(MOST_TRIED)
            .flat_map(|it| in_query(it));
        let twins = linked.clone().map(Vec::from).chain(queried);
        for twin in twins.filter(|twin| restores(twin, source)) {
            add(RESTORED, FAR, source, twin, from_link);
        }
        // Java and C# golfers show a lambda alone, and count its imports apart.
        let starts = ["import ", "using ", "#include", "#import"];
        let is_import = |text: &&&str| starts.iter().any(|word| text.starts_with(word));
        for (import, gap) in iproduct!(
            blocks[1..].iter().chain(&spans).filter(is_import),
            ["", "\n"]
        ) {
            let whole = format!("{import}{gap}{first}").into();
            add(
                RESTORED,
                EXACT,
                source,
                whole,
                Some("added the import that it counts"),
            );
        }
        add(FIRST_BLOCK, FAR, source, source.into(), None);
        for (part, mend) in mends::parts(first) {
            // No miscount explains the loss of so much.
            let is_long = part.len() >= 20 && first.len() > part.len() + 10;
            let price = if is_long { LONG_PART } else { SCRAP };
            add(price, EXACT, source, part, Some(mend));
        }
    }
    let later = blocks.iter().skip(1).map(|code| code.as_bytes());
    for code in linked.clone().filter(|code| !later.clone().contains(code)) {
        add(
            ELSEWHERE,
            if blocks.is_empty() { FAR } else { EXACT },
            code,
            code.into(),
            from_link,
        );
    }
    later
        .clone()
        .for_each(|code| add(ELSEWHERE, FAR, code, code.into(), None));
    let texts = blocks
        .iter()
        .copied()
        .chain(linked.flat_map(str::from_utf8));
    for code in texts {
        for (bytes, mend) in mends::all(code) {
            // A dump, or a whole file with its `#!` line, often follows an example of its use.
            let is_file =
                mend == mends::HEX_DUMP || mend == mends::COMMAND && code.starts_with("#!");
            let is_aside = later.clone().contains(code.as_bytes()) && !is_file;
            let price = if is_aside { SCRAP } else { MENDED };
            add(price, EXACT, code.as_bytes(), bytes, Some(mend));
        }
    }
    add(NO_CODE, EXACT, b"", Vec::new(), None);
    let (price, worst_size) = match (blocks.len(), spans.len()) {
        (0, 1) => (MENDED, FAR),
        (0, _) => (MENDED, NEAR),
        _ => (SCRAP, EXACT),
    };
    for span in spans.iter().map(|span| span.as_bytes()) {
        add(price, worst_size, span, span.into(), None);
    }
    all
}

/// Whether it is the code that is shown, with the tabs and unprintable characters that a post loses.
fn restores(code: &[u8], shown: &[u8]) -> bool {
    let is_lost = |character: char| character.is_control() && !"\r\n".contains(character);
    let visible = |code: &[u8]| {
        code.iter()
            .copied()
            .filter(u8::is_ascii_graphic)
            .collect_vec()
    };
    code != shown
        && code.len() <= LONGEST
        && String::from_utf8_lossy(code).contains(is_lost)
        && visible(code) == visible(shown)
}

/// Many languages' own sites keep the code in an address, as text or as Latin-1 in base 64.
fn in_query(address: &str) -> Vec<Vec<u8>> {
    let mut fields = address.split(['?', '&', '#']);
    let Some(field) = fields.find_map(|field| field.strip_prefix("code=")) else {
        return Vec::new();
    };
    let unescaped = |field: &str| percent_encoding::percent_decode_str(field).collect_vec();
    let mut digits = unescaped(field);
    digits.retain(|&digit| digit != b'=');
    let latin = STANDARD_NO_PAD.decode(digits).unwrap_or_default();
    let latin = String::from_iter(latin.into_iter().map(char::from));
    vec![unescaped(&field.replace('+', " ")), latin.into()]
}
