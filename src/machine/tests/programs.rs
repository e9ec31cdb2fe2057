//! Random programs over all kinds of value, most of which run to their end.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::commands;
use crate::machine::{Command, Op};
use crate::syntax::Shape;

type Words = BoxedStrategy<String>;

fn one_of(choices: &str) -> Words {
    select(Vec::from_iter(
        choices.split(';').map(|it| it.trim().to_owned()),
    ))
    .boxed()
}

/// The plain commands with an effect, of those that are wanted.
fn named(is_wanted: fn(&Command) -> bool, takes: usize, gives: usize) -> Words {
    let fits = commands::all().into_iter().filter(|command| {
        let effect = || command.effect(&[]);
        command.word.shape == Shape::Plain
            && is_wanted(command)
            && (effect().takes, effect().gives) == (takes, gives)
    });
    select(Vec::from_iter(fits.map(|it| it.word.name.to_owned()))).boxed()
}

/// Words that mostly keep the stack's depth.
fn level(is_wanted: fn(&Command) -> bool, literals: Words) -> (Words, Words) {
    let named = |takes, gives| named(is_wanted, takes, gives);
    let push =
        prop_oneof![2 => literals, 1 => named(0, 1), 1 => named(1, 2), 1 => named(2, 3)].boxed();
    let step = prop_oneof![
        8 => (push.clone(), named(2, 1)).prop_map(|(push, combine)| format!("{push} {combine}")),
        6 => named(1, 1),
        2 => named(2, 2),
        1 => named(3, 3),
        1 => push.clone().prop_map(|push| format!("pop {push}")),
        1 => prop_oneof![push.clone(), named(2, 1), named(0, 0)],
    ];
    (push, step.boxed())
}

/// Nests steps in shapes, in which `A` and `B` stand for code, and `P` for a value.
fn nested((push, step): (Words, Words), shapes: &'static str) -> Words {
    let body = |step: Words| vec(step, 0..4).prop_map(|steps| steps.join(" ")).boxed();
    body(
        step.prop_recursive(3, 24, 4, move |step| {
            let parts = (one_of(shapes), push.clone(), body(step.clone()), body(step));
            parts.prop_map(|(shape, push, first, second)| {
                let words = shape.split(' ').map(|word| match word {
                    "A" => &first,
                    "B" => &second,
                    "P" => &push,
                    other => other,
                });
                itertools::join(words, " ")
            })
        })
        .boxed(),
    )
}

/// Of the commands that have an operation for machine integers.
pub fn integer_programs() -> Words {
    let is_known = |it: &Command| !matches!(it.op, Op::Row | Op::Recurse) || it.shuffle().is_some();
    let numbers = "0; 1; 2; 3; 4; 7; -1; -8; 4611686018427387904; -9223372036854775808; 0.5; pi";
    let shapes = "P if A else B end; dup P less if A else B end; dup P at-most if A else B end;
        dup P greater if A end; dup P at-least if A end; dup P equal if A else B end;
        dup P unequal if A end; 12 for A end; while A index 12 less do B end;
        12 for item P less if A inc end end; while dup P less do A inc end;
        12 map A end sum add; P 9 mod sum-map A end add; 12 map A end last add;
        12 range filter A end length add; 12 filter A end sum add; 12 map A end maximum add;
        dup =u A v add; u v add =v A w =u; 3 for w A =w u =v end w xor;
        2 mod A; 4 floor-div A; 8 mul halve;
        12 fold block swap A end xor; [1 2 3 4 5 6 7 8 9 10 11] for A end; to-binary sum;
        P to-base length; 3 to-base sum; 12 for 1 add A 2 mul B 1000 mod [] pop end;
        [1 2 3 4 5 6 7 8 9 10 11] for 1 add A 2 mul 1000 mod end;
        12 for load A store end; 12 sum-map A dup store load add end add load xor;
        12 mod function if dec recurse A mul else B end end;
        7 mod function item if item sum-map dec recurse A end else P end end;
        13 mod function if A dec P recurse-two load add B else second-input store 1 end end;
        9 mod function item 2 less if item A else item dec recurse B item 2 sub recurse add end end";
    nested(level(is_known, one_of(numbers)), shapes)
}

/// Of every command, block and modifier, on strings and lists too.
pub fn general_programs() -> Words {
    let literals = r#"0; 1; 2; 3; -1; 12; 2.5; ""; "a"; "ab a"; "héllo wörld, héllo"; [];
        [3 1 2]; [1 "a" [2]]; ["ab" "c"]; 20 range; 9223372036854775807"#;
    let shapes = "P if A else B end; P for A end; 3 for A dup if break end B end; map A end;
        while A index 3 less do B end; P map A end sum; [1 2 0.5] map A end sum; P map A end maximum; P map A end length;
        filter A end length; P filter A end sum; P filter A end minimum; take-while A end;
        sum-map A end; flat-map A end; find A end; sort-by A end; group-by A end; maximum-by A end;
        3 iterate A end; orbit A 5 mod end; converge A end; 2 first-n-where A index or end;
        each block A end; P each-right block A end sum; fold block A end; scan block A end;
        pairs block A end length; P table block A end; P zip-with block A end; keep block A end;
        both block A end block B end; both-pair block A end block B end; twice block A end;
        dip block A end; P when block A end; unchanged block A end; [ A P B ];
        3 for dip block A break end end; 3 map both-pair block A end block break end end;
        load A store B load; 3 for load P concat A store end; function A end;
        3 function item if item dec recurse A else B end end;
        2 function item map dec recurse A end end; 2 function if A 0 P recurse-two else B end end;
        4 grow A end; 5 [1 2] iterate A end; 12 grow last A end; P next-where A index or end;
        P select block A end; P P apply-at block A end; P 10 apply-where block A end; runs-by A end;
        count-while A index 3 less do B end; load A remember B store; load \"¥)£\" run A store;
        3 permutations map A end; P powerset filter A end length; P sublists length;
        P range sum; P indices for A end; P P between fold block A end; to-binary length;
        \"a banana, é, and an abandoned bandana\" map A end; \"mississippi \" 12 mul filter A end;
        \"to be or not to be, that is it\" sum-map A length end; 130 map A end join;
        P neighbours map spill A end; 4 3 combinations map spill rot A end;
        2 sqrt mul A 3 sqrt sub; P enumerate filter A end length; P P zip map A end;
        minimum-by A end; cycle A 5 mod end; first-where A index or end; 2 nth-where A index or end;
        2 nth-positive A index or end; 2 first-n-positive A index or end; [3 [1] 2] P at A;
        [3 [1] 2] P P assign; [3 [1] 2] -2 apply-at block A end;
        [3 [1] 2] 1 apply-at block 0 apply-at block A end end;
        dup =u A u; 3 for v P concat A =v end v; w swap =w A dup if u =w end w;
        3 for dup item 250 add store-at A end 251 load-at; 2 map A gather end; 2 map pop A end;
        function A break B end; while 1 do A index if break end end; P P each block A end";
    nested(level(|it| !it.is_recursion(), one_of(literals)), shapes)
}
