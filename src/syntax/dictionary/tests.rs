use dashu_int::UBig;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::format::LONGEST_TEXT;
use super::odds::BAND;
use super::words::{self, BANDS};
use super::{pack, unpack};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_comes_back_exactly(
        text in "(?s)(the|The|THE|monday|Monday|don't|I|[ ,.\n\0]|ab{0,80}|[ -~]|.){0,14}"
    ) {
        prop_assert_eq!(unpack(pack(&text).unwrap()), Some(text));
    }

    #[test]
    fn no_number_spells_a_text_in_fewer_bytes(bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        let number = UBig::from_le_bytes(&bytes);
        if let Some(text) = unpack(number.clone()) {
            // Beyond the exact range, two spellings may be too close to tell apart.
            prop_assert!(pack(&text).unwrap() <= &number + (&number >> 28));
        }
    }
}

#[test]
fn each_word_is_listed_once_in_a_band_that_has_a_share() {
    assert!(BAND.has(BANDS.len() - 1) && !BAND.has(BANDS.len()));
    for (band, listed) in BANDS.iter().enumerate() {
        for (place, word) in listed.iter().enumerate() {
            assert!((1..=words::LONGEST).contains(&word.len()), "{word}");
            assert_eq!(
                words::find(word.to_ascii_lowercase().as_bytes()),
                Some((band, place))
            );
        }
    }
}

#[test]
fn a_text_over_the_limit_is_neither_packed_nor_unpacked() {
    let longest = "ab".repeat(LONGEST_TEXT / 2);
    let number = pack(&longest).unwrap();
    assert_eq!(unpack(number), Some(longest.clone()));
    assert_eq!(pack(&(longest + "a")), None);
    assert_eq!(unpack(UBig::from(3u8).pow(100_000)), None);
}
