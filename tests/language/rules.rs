//! The rules that hold for every command.

use crate::check;

#[test]
fn numbers_are_exact() {
    check(
        "
        8 2 div => 4
        1 3 div => 1/3
        -1 8 div => -0.125
        0.1 0.2 add => 0.3
        1/3 3 mul => 1
        9223372036854775807 inc => 9223372036854775808
        -9223372036854775808 -1 div => 9223372036854775808
        -9223372036854775808 -1 mod => 0
        -9223372036854775808 abs => 9223372036854775808
        2 100 power 2 100 power sub range => []
        7 -3 mod => -2
        -7.5 2 mod => 0.5
        2 100 power negate 7 mod => 5
        -8 1/3 power => -2
        -1 10 30 power power => 1
        0 0 power => 1
        2 sqrt dup mul 2 greater => 1
        10 400 power sqrt length => 201
        10 400 power dec sqrt floor length => 200
        10 400 power inc 10 log ceiling => 401
        1000 dec 10 log floor => 2
        -1 sqrt => error: the result is not a real number, in `sqrt` of -1
        0 -1 power => error: division by zero, in `power` of 0 and -1
        0 0 gcd => 0
        10 45 power inc 1/3 power floor => 1000000000000000
        10 45 power dec 1/3 power floor => 999999999999999
        10 400 power inc 1/3 power floor length => 134
        10 401 power reciprocal sqrt 0 greater => 1
        2 -1100 power 2 log => -1100
        10 401 power 3 div ln floor => 922
        2 sqrt 2 60 power mul both to-string block floor to-string end same => 1
        2 600000 power inc unchanged round => 1
        10 400 power sin => error: an argument is too large for a float, in `sin` of 1000000000000000000000000000000000000000…
        -6 fibonacci => -8
        -4 2 binomial => 10
        -0.5 0 binomial => error: needs a whole number, in `binomial` of -0.5 and 0
        100 50 binomial => 100891344545564193334812497256
        ",
    );
}

#[test]
fn primes_agree_with_trial_division_and_known_hard_cases() {
    check(
        "
        3000 filter is-prime end 3000 primes same => 1
        3000 filter divisors length 2 equal end 3000 primes same => 1
        430 range nth-prime 3000 primes same => 1
        [561 3215031751 4759123141 3825123056546413051] is-prime => [0, 0, 0, 0]
        3317044064679887385961981 is-prime => 0
        2 127 power dec is-prime => 1
        2 67 power dec prime-factors => [193707721, 761838257287]
        1031 3 power 1033 mul prime-factors => [1031, 1031, 1031, 1033]
        10 18 power next-prime => 1000000000000000003
        ",
    );
}

#[test]
fn bases_round_trip() {
    check(
        "
        -40 40 between map -3 to-base -3 from-base end -40 40 between same => 1
        -40 40 between map 7 to-base 7 from-base end -40 40 between same => 1
        3 500 power unchanged block to-binary from-binary end => 1
        3 500 power unchanged block 2 70 power to-base 2 70 power from-base end => 1
        10 3000 power 7 add dup 10 to-base swap flatten same => 1
        2 9000 power to-binary run-lengths => [1, 9000]
        0 to-binary => [0]
        3 1 to-base => [1, 1, 1]
        ",
    );
}

#[test]
fn arithmetic_goes_deep_and_keeps_the_longer_tail() {
    check(
        r#"
        [1 [2 3]] 10 mul => [10, [20, 30]]
        [1 2] [10 20 30] sub => [-9, -18, 30]
        [[1 2] [3 4]] [10 20] add => [[11, 12], [23, 24]]
        ["ab" "c"] "ab" equal => [1, 0]
        [1 2] "ab" mul => ["ab", "abab"]
        "abc" [1 2] take => ["a", "ab"]
        [1 0] [2 10] from-base => [2, 10]
        "1234567" -3 chunks => ["1", "234", "567"]
        ["x." ".x"] "x." "10" transliterate => ["10", "01"]
        "a" 1 floor-div => error: `floor-div` cannot take "a" and 1
        "#,
    );
}

#[test]
fn sequences_keep_their_kind() {
    check(
        r#"
        "héllo" reverse => olléh
        "héllo" 6 at => é
        "héllo" length => 5
        "hello" filter "l" unequal end => heo
        "hello" sort-by code negate end => ollhe
        "ab" map dup add end => ["aa", "bb"]
        3120 sort inc => 124
        -120 reverse => -21
        -12 dup 2 index-of at => 2
        "héllo" 1 "e" assign -1 "ö!" assign dup length pair => ["hellö!", 6]
        140000 map 3 mod halve end grade-up [0 1 -1] at => [2, 5, 139999]
        [1] store load 2 append load pair => [[1, 2], [1]]
        [1 2 3] -1 at => 3
        2 [7 8 9] at => 9
        [1 2] dup 3 append pair => [[1, 2], [1, 2, 3]]
        [1 2.5 "a\"" []] => [1, 2.5, "a\"", []]
        "#,
    );
}

#[test]
fn missing_arguments_come_from_the_inputs() {
    check(
        r#"
        sub | 10 | 3 => 7
        5 sub | 10 | 3 => 5
        sub sub | 10 | 3 => 3
        sub | 10 => 0
        input input input gather | 1 | 2 => [1, 2, 1]
        map sub end | [1 2] | 10 => [9, 8]
        map sub end input pair | [1 2] | 10 => [[9, 8], 10]
        pop | 1 | 2 => 2
        item | 4 | 5 => 4
        gather | 4 | 5 => [4, 5]
        wrap => [""]
        "#,
    );
}

#[test]
fn inputs_are_values_only_when_they_read_wholly_as_one() {
    check(
        r#"
        wrap | -12 => [-12]
        wrap | 2.50 => [2.5]
        wrap | 2/6 => [1/3]
        wrap | 007 => ["007"]
        wrap | 1/0 => ["1/0"]
        wrap | ^^> => ["^^>"]
        wrap | "12" => ["12"]
        wrap | [1 [2,'a'], "\u00e9"] => [[1, [2, "a"], "é"]]
        wrap | [1, 2 => ["[1, 2"]
        wrap | [1-2] => ["[1-2]"]
        "#,
    );
}

#[test]
fn loops_bind_item_and_index() {
    check(
        r#"
        "ab" for 2 for outer-item write item write index write => a10a21b10b21
        "ab" for while index 2 less do item write index write => a0a1b0b1
        10 18 power map dup 3 greater if break end end => [1, 2, 3]
        3 for 3 for break end item write => 123
        1 break 2 => 1
        3 map 2 each block item add end end => [[2, 3], [3, 4], [4, 5]]
        5 while dec dup => 0
        1 print 2 => 1
        "#,
    );
}

#[test]
fn modifiers_infer_their_operands_arity() {
    check(
        "
        [1 2] each block dup mul inc end => [2, 5]
        [1 2] 10 each block sub abs end => [9, 8]
        [1 2] 10 100 each block add add end => [111, 112]
        each sub | [1 2] | 10 => [-9, -8]
        5 2 both sub negate pair => [3, -2]
        dip inc pair | 1 | 5 => [2, 5]
        ",
    );
}

#[test]
fn recursion_rebinds_the_first_input() {
    check(
        "
        1 greater if item dec recurse item 2 sub recurse add else item | 20 => 6765
        if item dec recurse second-input mul else 1 | 10 | 2 => 1024
        if item dec recurse inc | 20000 => 20000
        ",
    );
}

#[test]
fn the_designed_programs_give_their_sums() {
    assert_eq!(
        crate::result(include_str!("../../examples/squares.antw"), &["1000000"]),
        "1999999"
    );
    assert_eq!(
        crate::result(include_str!("../../examples/collatz.antw"), &["30000"]),
        "2864311"
    );
}
