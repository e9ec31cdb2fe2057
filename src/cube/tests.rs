use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn size(layers: usize) -> Size {
    Size::new(layers).unwrap()
}

/// Every sticker is told apart, so that no move can hide.
fn effect(layers: usize, text: &str) -> Vec<usize> {
    let moves = Moves::parse(text).unwrap();
    moves.permutation(size(layers)).unwrap().sources().collect()
}

fn walked(layers: usize, path: &str) -> Result<String, Error> {
    let cube = solved(size(layers)).into_bytes();
    (walk(size(layers), path).map_ok(|sticker| char::from(cube[sticker]))).collect()
}

/// Sequences that fit a 3×3×3 or a 5×5×5.
fn sequence() -> impl Strategy<Value = String> {
    let turn = "([URFDLB]w?|[urfdlbMESxyz]|[23][RLU]w?|2-3F)[0-5]?'?";
    let flat = prop::collection::vec(turn, 0..6).prop_map(|turns| turns.join(" "));
    flat.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), inner, "[0-3]?'?", 0..3).prop_map(|(a, b, amount, shape)| match shape {
            0 => format!("({a}){amount} {b}"),
            1 => format!("[{a}, {b}]{amount}"),
            _ => format!("[{a}: {b}]{amount}"),
        })
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(75522),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_sequence_and_its_inverse_change_nothing(text in sequence()) {
        let both = format!("{text} {}", Moves::parse(&text)?.inverse()?);
        prop_assert_eq!(effect(5, &both), effect(5, ""));
        prop_assert_eq!(Moves::parse(&both)?.simplified()?, "");
    }

    #[test]
    fn simplifying_keeps_the_effect_and_is_final(text in sequence()) {
        let simplified = Moves::parse(&text)?.simplified()?;
        prop_assert_eq!(effect(5, &simplified), effect(5, &text));
        prop_assert_eq!(&Moves::parse(&simplified)?.simplified()?, &simplified);
    }

    #[test]
    fn the_order_is_the_first_return(text in sequence()) {
        let permutation = Moves::parse(&text)?.permutation(Size::STANDARD)?;
        let start = solved(Size::STANDARD).into_bytes();
        let states = itertools::iterate(permutation.apply(&start), |cube| permutation.apply(cube));
        let repeats = 1 + states.take_while(|cube| *cube != start).count();
        prop_assert_eq!(permutation.order(), repeats as u64);
    }

    #[test]
    fn moves_keep_pieces_whole(text in sequence()) {
        let sources = effect(5, &text);
        let before: HashSet<_> = pieces(size(5)).into_iter().collect();
        for piece in &before {
            let mut moved: Vec<_> = piece.iter().map(|&place| sources[place]).collect();
            // A piece may be twisted, but never mirrored.
            let is_piece = (0..piece.len()).any(|_| {
                moved.rotate_left(1);
                before.contains(&moved)
            });
            prop_assert!(is_piece);
        }
    }

    #[test]
    fn four_n_steps_bring_the_ant_home(layers in 1..=100usize, path in "[<>^]{0,300}") {
        let start = commands(&path).fold_ok(Ant::start(size(layers)), Ant::after)?;
        let mut steps = itertools::iterate(start, |ant| ant.after(AntCommand::Step)).skip(1);
        prop_assert_eq!(steps.position(|ant| ant == start), Some(4 * layers - 1));
    }

    #[test]
    fn the_table_agrees_with_the_geometry(path in "[<>^ \n\u{a0}]{0,200}x?") {
        prop_assert_eq!(ant(&path), walked(3, &path));
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_text_panics(text in r"([RUMxrwi0-9'’²⁻()\[\],:*×^/ \n-]|[(\[]R|9{18}|\PC){0,10}") {
        for parsed in [Moves::parse(&text), Moves::parse_any_letters(&text)] {
            let used = parsed.and_then(|moves| {
                moves.metrics();
                moves.simplified().and(moves.permutation(Size::STANDARD))
            });
            if let Err(error) = used {
                prop_assert!(text.get(error.span).is_some_and(|place| !place.is_empty()));
            }
        }
    }
}

/// A fixed stream of numbers below any bound.
fn dice() -> impl FnMut(usize) -> usize {
    let mut state = 1u64;
    move |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

#[test]
fn long_paths_agree_with_the_geometry() {
    let mut below = dice();
    for alphabet in ["^", "<>^", "<>^^^ \r\n\t", "<>^\u{a0}\u{b}"] {
        let alphabet: Vec<char> = alphabet.chars().collect();
        let path: String = (0..70_003)
            .map(|_| alphabet[below(alphabet.len())])
            .collect();
        assert_eq!(ant(&path), walked(3, &path));
        for stray in ['\0', '|', '=', 'é'] {
            let error = ant(&format!("{path}{stray}^")).unwrap_err();
            assert!(error.message.starts_with("character 70004 "), "{error}");
            assert_eq!(error.span, path.len()..path.len() + stray.len_utf8());
        }
    }
}

#[test]
fn any_letter_can_be_inverted_and_simplified() {
    let moves = |text| Moves::parse_any_letters(text).unwrap();
    assert_eq!(moves("S T A C K").inverse().unwrap(), "K' C' A' T' S'");
    assert_eq!(moves("A2 w i' L'w").inverse().unwrap(), "Lw i w' A2");
    for (text, simplified) in [
        ("u' u2 u2", "u'"),
        ("r Rw", "r2"),
        ("R L x R'", "L x"),
        ("R U D U' D' R", "R2"),
        ("R R' L R", "L R"),
        ("Q Q A Q", "Q2 A Q"),
    ] {
        assert_eq!(moves(text).simplified().unwrap(), simplified);
    }
    assert!(moves("Q").permutation(Size::STANDARD).is_err());
}

#[test]
fn only_six_squares_make_a_cube() {
    assert_eq!(Size::from_stickers(6), Ok(size(1)));
    assert_eq!(Size::from_stickers(60_000), Ok(size(100)));
    for count in [0, 5, 12, 53, 55] {
        let error = Size::from_stickers(count).unwrap_err();
        assert!(error.message.ends_with(&format!("not {count}")));
    }
}

#[test]
fn the_net_and_the_pieces_are_laid_out_as_documented() {
    let row = |stickers: &[usize]| stickers.iter().copied().map(Some).collect();
    let die = [vec![None, Some(0)], row(&[4, 2, 1, 5]), vec![None, Some(3)]];
    assert_eq!(net(size(1)), die);

    let letter = |&sticker: &usize| Size::STANDARD.locate(sticker).0.letter();
    let name = |piece: &Vec<usize>| piece.iter().map(letter).join("");
    assert_eq!(
        pieces(Size::STANDARD).iter().map(name).join(" "),
        "ULB UBR UFL URF DLF DFR DBL DRB UB UL UR UF FL FR DF DL DR DB BR BL U R F D L B"
    );
}

#[test]
fn scrambles_repeat_no_face_and_no_axis_three_times() {
    let text = scramble(2000, dice());
    let turns: Vec<&str> = text.split(' ').collect();
    assert_eq!((turns.len(), turns.iter().unique().count()), (2000, 18));
    let faces = turns.iter().map(|turn| "URFDLB".find(&turn[..1]).unwrap());
    for (a, b, c) in faces.tuple_windows() {
        assert!(a != b && b != c && !(a % 3 == b % 3 && b % 3 == c % 3));
    }
    assert_eq!(scramble(0, dice()), "");
}

#[test]
fn costs_are_known_before_the_work() {
    let cost = |layers, text: &str| Moves::parse(text).unwrap().permutation_cost(size(layers));
    assert_eq!(cost(3, "(R U)2"), cost(3, "(R U)1000000000"));
    assert!(cost(1000, "x").unwrap().steps >= 6_000_000);
    let huge = Moves::parse("(R U)1000000000").unwrap();
    assert!(huge.rewriting_cost().is_err() && huge.inverse().is_err());
    let nothing = Moves::parse("((R0)999999999999 ()999999999999)999999999999").unwrap();
    assert_eq!(nothing.inverse().unwrap(), "");
    let error = Moves::parse(&"R".repeat(1_000_001)).unwrap_err();
    assert_eq!(error.span.start, 1_000_000);
}
