//! Awkward floats, and integers past the sizes of machine words.

use crate::{check, result};

#[test]
fn an_index_is_rounded_down_before_it_wraps() {
    check(
        r#"
        [1 2 3] pi sin negate at => 3
        [1 2 3] [pi sin negate] at => [3]
        [1 2 3] pi sin negate 0 assign => [1, 2, 0]
        [1 2 3] pi sin negate 0 insert => [1, 2, 3, 0]
        "abc" pi sin negate remove-at => ab
        [1 2 3] pi sin negate apply-at negate => [1, 2, -3]
        [1 2 3] pi sin negate rotate => [3, 1, 2]
        [[1 2] [3 4]] [pi sin negate 0] cell => 3
        [pi sin negate] trail => [[0, 0], [-1, -1]]
        "ab" [pi sin negate] draw => b⏎ a
        pi sin negate letter-codes => z
        1000 indices -1 pi sin double sub at => 998
        "#,
    );
}

#[test]
fn counts_past_32_bits_do_not_wrap() {
    check(
        "
        [1 2 3] [4294967296 4294967297 18446744073709551616] every => [[1], [1], [1]]
        [1 2 3] [-4294967296 -9223372036854775808 -0.5] every => [[3], [3], [3, 2, 1]]
        [1 2 3] 4294967297 take => [1, 2, 3]
        4294967297 roman roman => 4294967297
        ",
    );
    let far = result("[[18446744073709551616 0]] trail", &[]);
    assert!(far.starts_with("error: too far away"), "{far}");
}

#[test]
fn a_number_with_a_long_run_of_zeros_prints() {
    let expected = format!("1{}7", "0".repeat(299_999));
    assert!(result("10 300000 power 7 add", &[]) == expected);
}
