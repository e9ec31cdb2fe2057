//! The sieve of Eratosthenes, kept between commands so that a loop over primes sieves once.

use std::cell::RefCell;

use crate::value::{Fault, Result, meter};

thread_local! {
    /// A bound, and all the primes up to it.
    static KNOWN: RefCell<(usize, Vec<u32>)> = const { RefCell::new((0, Vec::new())) };
}

/// Lends the primes up to a bound. The charge is the same whether or not they were known.
pub fn with_primes<T>(bound: usize, work: impl FnOnce(&[u32]) -> Result<T>) -> Result<T> {
    let _scratch = meter::Charge::of(bound, 1)?;
    meter::spend(bound / 8)?;
    if bound > u32::MAX as usize {
        return Err(Fault::invalid("the sieve stops at 2^32"));
    }
    KNOWN.with_borrow_mut(|known| {
        if known.0 < bound {
            let reach = (bound + bound / 8).min(u32::MAX as usize);
            *known = (reach, sieve(reach)?);
        }
        work(&known.1[..known.1.partition_point(|&prime| prime as usize <= bound)])
    })
}

fn sieve(bound: usize) -> Result<Vec<u32>> {
    // Place k stands for the odd number 2k + 1.
    let mut is_crossed = vec![false; bound.div_ceil(2)];
    let mut primes = vec![2];
    for place in 1..is_crossed.len() {
        if place % (1 << 20) == 0 {
            meter::poll()?;
        }
        if is_crossed[place] {
            continue;
        }
        let prime = 2 * place + 1;
        primes.push(prime as u32);
        if prime <= bound / prime {
            for piece in is_crossed[prime * prime / 2..].chunks_mut(prime.saturating_mul(1 << 16)) {
                meter::poll()?;
                (piece.iter_mut().step_by(prime)).for_each(|mark| *mark = true);
            }
        }
    }
    Ok(primes)
}
