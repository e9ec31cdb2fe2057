//! A summary of a value, and the yes-or-no facts that the model is told about values.
//!
//! No fact has a weight of its own here: what each is worth is learned. Moving one to another bit
//! needs new weights.

use crate::search::digest::{mixed, of_value};
use crate::value::Value;

/// At most this many of a value's numbers and characters are read.
const MOST_LEAVES: usize = 48;

/// Packs facts into the bits of a word, the first lowest.
#[inline(always)]
pub fn bits<const N: usize>(facts: [bool; N]) -> u64 {
    (0..N).fold(0, |word, place| word | u64::from(facts[place]) << place)
}

#[derive(Clone, Default)]
pub struct Outline {
    pub digest: u64,
    /// Facts about the value alone.
    pub traits: u64,
    /// A number itself, or how many items or lines a sequence has.
    pub size: f64,
    /// Its numbers and code points, without white space. An integer has its digits.
    pub leaves: Vec<f64>,
    /// A digest of the leaves that ignores their order.
    bag: u64,
    /// A Bloom filter of the leaves.
    set: u128,
    least: f64,
    most: f64,
    sum: f64,
    is_true: bool,
    /// The classes of its characters, as bits.
    characters: u64,
}

impl Outline {
    pub fn of(value: &Value) -> Self {
        let mut outline = Self::default();
        outline.read(value);
        outline
    }

    /// Does as [`Self::of`], but reuses this outline's memory.
    pub fn read(&mut self, value: &Value) {
        self.leaves.clear();
        self.characters = 0;
        match value {
            Value::Int(number) => {
                let rests = std::iter::successors(Some(number.unsigned_abs()), |&rest| {
                    (rest > 9).then_some(rest / 10)
                });
                self.leaves.extend(rests.map(|rest| (rest % 10) as f64));
                self.leaves.reverse();
            }
            _ => self.add(value, &mut (2 * MOST_LEAVES)),
        }
        self.size = match (value.to_f64(), value.as_str()) {
            (Some(number), _) => number,
            (_, Some(text)) if self.characters & 1 == 1 => text.lines().count() as f64,
            _ => value.length().unwrap_or_default() as f64,
        };
        self.is_true = value.is_truthy();
        self.digest = of_value(value);
        self.traits = self.shape(value) | self.contents() << 32 | self.characters << 56;
    }

    /// `room` bounds the work on values that hold few leaves.
    fn add(&mut self, value: &Value, room: &mut usize) {
        if *room == 0 || self.leaves.len() == MOST_LEAVES {
            return;
        }
        *room -= 1;
        if let Some(items) = value.as_list() {
            let items = items.iter().take(*room);
            items.for_each(|item| self.add(item, room));
        } else if let Some(text) = value.as_bytes() {
            for &byte in text.iter().take(MOST_LEAVES - self.leaves.len()) {
                let (class, leaf) = match byte {
                    b'\n' => (0, None),
                    b' ' => (1, None),
                    b'0'..=b'9' => (2, Some(byte - b'0')),
                    b'a'..=b'z' => (3, Some(byte)),
                    b'A'..=b'Z' => (4, Some(byte)),
                    b'(' | b')' | b'[' | b']' | b'/' | b'\\' | b'<' | b'>' => (5, Some(byte)),
                    _ => (6, Some(byte)),
                };
                self.characters |= 1 << class;
                self.leaves.extend(leaf.map(f64::from));
            }
        } else {
            self.characters |= u64::from(!value.is_integer()) << 7;
            self.leaves.extend(value.to_f64());
        }
    }

    fn shape(&self, value: &Value) -> u64 {
        let items = value.as_list().unwrap_or_default();
        let items = &items[..items.len().min(8)];
        let width = |item: &Value| item.as_bytes().map(<[u8]>::len);
        let width = |item: &Value| width(item).or_else(|| item.as_list().map(<[Value]>::len));
        let first_width = items.first().and_then(width);
        let inner = items.last().and_then(|it| it.as_list()?.last());
        let (size, whole) = (self.size.abs(), self.size.abs() as u64);
        bits([
            value.is_number(),
            value.is_text(),
            value.is_list(),
            matches!(value, Value::Float(_)),
            items.iter().any(Value::is_number),
            items.iter().any(Value::is_text),
            items.iter().any(Value::is_list),
            inner.is_some_and(Value::is_list),
            inner.is_some_and(Value::is_text),
            first_width.is_some() && items.iter().all(|it| width(it) == first_width),
            first_width == Some(items.len()),
            first_width == Some(1),
            first_width == Some(2),
            self.size < 0.0,
            size == 0.0,
            size == 1.0,
            size == 2.0,
            size == 3.0,
            size > 3.0,
            size > 9.0,
            size > 30.0,
            size > 127.0,
            size > 1e4,
            size > 1e9,
            whole % 2 == 1,
            whole > 2 && whole.is_power_of_two(),
            whole > 2 && whole.isqrt().pow(2) == whole,
            whole > 3 && whole % 2 > 0 && whole % 3 > 0 && whole % 5 > 0,
        ])
    }

    /// Also fills in the totals of the leaves.
    fn contents(&mut self) -> u64 {
        let (mut bag, mut set, mut sum) = (0_u64, 0_u128, 0.0);
        let (mut least, mut most, mut has_zero) = (f64::MAX, f64::MIN, false);
        for &leaf in &self.leaves {
            let digest = mixed(0, leaf.to_bits());
            (bag, set) = (bag.wrapping_add(digest), set | Self::member(leaf));
            (least, most) = (least.min(leaf), most.max(leaf));
            (sum, has_zero) = (sum + leaf, has_zero | (leaf == 0.0));
        }
        (self.bag, self.set, self.least, self.most, self.sum) = (bag, set, least, most, sum);
        let (leaves, count) = (&self.leaves, self.leaves.len());
        let steps = leaves.windows(2).fold(0, |all, two| {
            let step = two[1] - two[0];
            all | bits([step > 0.0, step < 0.0, step == 0.0, step.abs() != 1.0])
        });
        let distinct = set.count_ones() as usize;
        steps
            | bits([
                least < 0.0,
                has_zero,
                least == 1.0,
                most > 1.0,
                most > 2.0,
                most > 9.0,
                most > 31.0,
                most > 127.0,
                most > 1e4,
                count > 1,
                count > 4,
                count > 16,
                distinct > 2,
                distinct < count,
                2 * distinct < count,
                count > 1 && most - least + 1.0 == distinct as f64,
                most == self.size,
                most < self.size,
                count > 1 && leaves[0] == leaves[count - 1],
                count > 2 && leaves.iter().eq(leaves.iter().rev()),
            ]) << 4
    }

    /// Characters and small integers each have a bit of their own.
    #[inline]
    fn member(leaf: f64) -> u128 {
        1 << (leaf as i64 & 127)
    }

    /// Facts about the two values together, in 32 bits.
    pub fn relation(&self, other: &Self) -> u64 {
        let (own, theirs) = (&self.leaves[..], &other.leaves[..]);
        let (size, other_size) = (self.size, other.size);
        let pairs = || own.iter().zip(theirs);
        let has_as_many = own.len() == theirs.len();
        let order = pairs().fold(0, |all, (a, b)| all | bits([a < b, a > b, a == b]));
        let (small, large) = (
            size.abs().min(other_size.abs()),
            size.abs().max(other_size.abs()),
        );
        bits([
            self.digest == other.digest,
            self.is_true == other.is_true,
            size == other_size,
            size < other_size,
            size > other_size,
            size + 1.0 == other_size,
            size - 1.0 == other_size,
            2.0 * size < other_size,
            size > 2.0 * other_size,
            size * size < other_size,
            small == 0.0 || (large / small) as u64 as f64 * small == large,
            self.bag == other.bag,
            other.set & !self.set == 0,
            self.set & !other.set == 0,
            self.set & other.set == 0,
            has_as_many,
            own.len() < theirs.len(),
            own.first() == theirs.first(),
            own.last() == theirs.last(),
            own.last() == theirs.first(),
            own.contains(&other_size),
            theirs.contains(&size),
            self.sum == other_size || self.sum == other.sum,
            self.sum < other_size,
            self.most == other_size || self.most == other.most,
            self.least == other_size || self.least == other.least,
            self.most < other.most,
            self.set.count_ones() == other.set.count_ones(),
            f64::from(self.set.count_ones()) == other_size || own.len() as f64 == other_size,
        ]) | order << 29
    }
}

/// Facts about how one column of values varies with another, in 16 bits.
pub fn dependence(values: &[Outline], others: &[&Outline]) -> u64 {
    let cases = || values.iter().zip(others);
    // Count the pairs of cases that have equal values, equal others, and both.
    let (mut equal, mut others_equal, mut both_equal, mut pairs) = (0, 0, 0, 0);
    let (mut rises, mut falls, mut slope, mut is_straight) = (0, 0, None, true);
    for (place, (value, other)) in cases().enumerate() {
        for (earlier, earlier_other) in cases().take(place) {
            let is_same = value.digest == earlier.digest;
            let is_same_other = other.digest == earlier_other.digest;
            pairs += 1;
            equal += usize::from(is_same);
            others_equal += usize::from(is_same_other);
            both_equal += usize::from(is_same && is_same_other);
            let (run, rise) = (value.size - earlier.size, other.size - earlier_other.size);
            rises += usize::from(run * rise > 0.0);
            falls += usize::from(run * rise < 0.0);
            if run != 0.0 || rise != 0.0 {
                let (first_run, first_rise) = *slope.get_or_insert((run, rise));
                is_straight &= run != 0.0 && rise != 0.0 && run * first_rise == rise * first_run;
            }
        }
    }
    bits([
        equal == pairs,
        equal > 0,
        2 * equal > pairs,
        both_equal < equal,
        both_equal > 0,
        both_equal > 0 && 3 * both_equal >= others_equal,
        both_equal > 0 && both_equal == others_equal,
        rises > 0 && falls == 0,
        falls > 0 && rises == 0,
        rises > 2 * falls,
        falls > 2 * rises,
        is_straight && rises + falls > 2,
        2 * cases().filter(|(a, b)| a.digest == b.digest).count() >= values.len(),
    ]) | lining_up(values, others) << 13
}

/// Where each value has as many leaves as the other: that it does, whether equal leaves have equal
/// partners, and whether several leaves showed that.
fn lining_up(values: &[Outline], others: &[&Outline]) -> u64 {
    let cases = || values.iter().zip(others);
    if cases().any(|(a, b)| a.leaves.len() != b.leaves.len()) {
        return 0;
    }
    let (mut partners, mut repeats) = ([None; 64], 0);
    for (&from, &to) in cases().flat_map(|(a, b)| a.leaves.iter().zip(&b.leaves)) {
        match partners[from as i64 as usize % 64].replace((from, to)) {
            Some(known) if known == (from, to) => repeats += 1,
            Some(known) if known.0 == from => return 1,
            _ => {}
        }
    }
    bits([true, true, repeats > 3])
}
