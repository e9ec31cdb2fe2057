//! Which of the code in a post is the answer. Each candidate has a price, and the cheapest wins.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use itertools::{Itertools, iproduct};

use super::repairs;

/// The most bytes of code. The site allows no longer a post.
pub const LONGEST: usize = 64 << 10;
/// At most this many blocks are tried, and as many spans and links.
const MAX_TRIED: usize = 12;

// The price of where a candidate comes from.
const RESTORED: usize = 0;
const FIRST_BLOCK: usize = 3;
const ELSEWHERE: usize = 4;
const REPAIRED: usize = 6;
const LONG_PART: usize = 14;
const NO_CODE: usize = 18;
/// This costs more than a near miss, since one of many small pieces may have the claimed size by
/// chance.
const SHORT_PART: usize = 27;

// The price of its size.
const EXACT: usize = 0;
/// `66 + 18` may count an import that is in the code, or a flag that is not.
const PENALTY_INSIDE: usize = 2;
const PENALTY_UNSTATED: usize = 8;
const NEAR: usize = 20;
const FAR: usize = 60;

/// The places in a post where its code may be.
pub struct PostedCode<'a> {
    pub blocks: Vec<&'a str>,
    pub spans: Vec<&'a str>,
    /// The code held in links to online interpreters.
    pub linked: Vec<&'a [u8]>,
    /// The addresses of all the post's links.
    pub addresses: Vec<&'a str>,
}

/// What the post says of the code's size.
pub struct ClaimedSize {
    pub claimed: Option<usize>,
    /// Whether the post may show only a listing of what is counted.
    pub is_listing: bool,
    /// The bytes of the claim that the heading or the text says are not code.
    pub stated_penalty: usize,
    /// The most that flags which the post mentions could cost.
    pub max_penalty: usize,
}

pub struct Candidate<'a> {
    pub bytes: Vec<u8>,
    /// The code as it was posted.
    pub source: &'a [u8],
    /// How the posted code was changed, in words for the report.
    pub repair: Option<&'static str>,
    price: usize,
    /// The candidate is dropped if the price of its size is above this.
    worst_size: usize,
}

/// Returns the cheapest candidate and, if its size fits the claim, the part of the claim that is
/// not code. `count` gives each way in which the author may have counted.
pub fn choose<'a>(
    posted: &PostedCode<'a>,
    size: &ClaimedSize,
    count: impl Fn(&[u8]) -> [usize; 2],
) -> Option<(Candidate<'a>, Option<usize>)> {
    let priced = candidates(posted).into_iter().filter_map(|code| {
        // Any piece of a listing that has the claimed size has it by chance.
        let is_whole =
            matches!(code.price, 0..=ELSEWHERE | NO_CODE) || code.repair == Some(repairs::HEX_DUMP);
        let claimed = size.claimed.filter(|_| is_whole || !size.is_listing);
        let may_have_flags = matches!(code.repair, None | Some(repairs::COMMAND));
        let price = |(claimed, count): (usize, usize)| match claimed.checked_sub(count) {
            Some(rest) if rest == size.stated_penalty => (EXACT, Some(rest)),
            Some(0) => (PENALTY_INSIDE, Some(0)),
            Some(rest) if may_have_flags && rest <= size.max_penalty => {
                (PENALTY_UNSTATED, Some(rest))
            }
            _ if claimed.abs_diff(count + size.stated_penalty) <= claimed / 4 + 1 => (NEAR, None),
            _ => (FAR, None),
        };
        let prices = iproduct!(claimed, count(&code.bytes)).map(price);
        let (price, penalty) = prices.min().unwrap_or((FAR, None));
        let fits = penalty.is_some() || price <= code.worst_size;
        fits.then_some((code.price + price, code, penalty))
    });
    let (_, code, penalty) = priced.min_by_key(|(price, ..)| *price)?;
    Some((code, penalty))
}

/// Lists the candidates. In a tie, the earlier wins.
fn candidates<'a>(posted: &PostedCode<'a>) -> Vec<Candidate<'a>> {
    let fits = |code: &[u8]| !code.trim_ascii().is_empty() && code.len() <= LONGEST;
    let [blocks, spans] = [&posted.blocks, &posted.spans].map(|all| {
        let fitting = all.iter().copied().filter(|code| fits(code.as_bytes()));
        fitting.take(MAX_TRIED).collect_vec()
    });
    let linked = posted.linked.iter().copied().filter(|code| fits(code));
    let mut all = Vec::new();
    let mut add = |price, worst_size, source: &'a [u8], bytes: Vec<u8>, repair| {
        all.push(Candidate {
            bytes,
            source,
            repair,
            price,
            worst_size,
        });
    };
    let from_link = Some("took the code from its link");

    if let Some(first) = blocks.first() {
        let source = first.as_bytes();
        let addresses = posted.addresses.iter().take(MAX_TRIED);
        let queried = addresses.flat_map(|it| in_query(it));
        let originals = linked.clone().map(Vec::from).chain(queried);
        for original in originals.filter(|original| restores(original, source)) {
            add(RESTORED, FAR, source, original, from_link);
        }
        // Java and C# golfers show a lambda alone, and count its imports apart.
        let starts = ["import ", "using ", "#include", "#import"];
        let is_import = |text: &&&str| starts.iter().any(|word| text.starts_with(word));
        let imports = blocks[1..].iter().chain(&spans).filter(is_import);
        for (import, gap) in iproduct!(imports, ["", "\n"]) {
            let whole = format!("{import}{gap}{first}").into();
            let repair = Some("added the import that it counts");
            add(RESTORED, EXACT, source, whole, repair);
        }
        add(FIRST_BLOCK, FAR, source, source.into(), None);
        for (part, repair) in repairs::parts(first) {
            // A part that is much shorter than its block is unlikely to match the claim by a
            // miscount.
            let is_long = part.len() >= 20 && first.len() > part.len() + 10;
            let price = if is_long { LONG_PART } else { SHORT_PART };
            add(price, EXACT, source, part, Some(repair));
        }
    }
    let later = blocks.iter().skip(1).map(|code| code.as_bytes());
    for code in linked.clone().filter(|code| !later.clone().contains(code)) {
        let worst_size = if blocks.is_empty() { FAR } else { EXACT };
        add(ELSEWHERE, worst_size, code, code.into(), from_link);
    }
    for code in later.clone() {
        add(ELSEWHERE, FAR, code, code.into(), None);
    }
    let linked_texts = linked.flat_map(str::from_utf8);
    for code in blocks.iter().copied().chain(linked_texts) {
        for (bytes, repair) in repairs::all(code) {
            // A dump, or a whole file with its `#!` line, often follows an example of its use.
            let is_file =
                repair == repairs::HEX_DUMP || repair == repairs::COMMAND && code.starts_with("#!");
            let is_aside = later.clone().contains(code.as_bytes()) && !is_file;
            let price = if is_aside { SHORT_PART } else { REPAIRED };
            add(price, EXACT, code.as_bytes(), bytes, Some(repair));
        }
    }
    add(NO_CODE, EXACT, b"", Vec::new(), None);
    let (price, worst_size) = match (blocks.len(), spans.len()) {
        (0, 1) => (REPAIRED, FAR),
        (0, _) => (REPAIRED, NEAR),
        _ => (SHORT_PART, EXACT),
    };
    for span in spans.iter().map(|span| span.as_bytes()) {
        add(price, worst_size, span, span.into(), None);
    }
    all
}

/// Whether `code` is the `shown` code with the tabs and unprintable characters that a post loses.
fn restores(code: &[u8], shown: &[u8]) -> bool {
    let is_lost = |character: char| character.is_control() && !"\r\n".contains(character);
    let is_visible = |byte: &&u8| byte.is_ascii_graphic();
    code != shown
        && code.len() <= LONGEST
        && String::from_utf8_lossy(code).contains(is_lost)
        && itertools::equal(
            code.iter().filter(is_visible),
            shown.iter().filter(is_visible),
        )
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
