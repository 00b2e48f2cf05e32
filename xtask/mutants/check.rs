//! The only test that `cargo xtask mutants` runs: the cross-check, with its default settings.

use sumprod::Strategy;
use sumprod::crosscheck::Check;

fn check(strategy: impl Strategy + Copy + Send + 'static) {
    // A mutant may take memory without end.
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        setrlimit(Resource::Data, Rlimit { current: Some(6 << 30), maximum: None }).unwrap();
    }
    Check::fresh(move || strategy).run().unwrap();
}

#[test]
fn naive() {
    check(sumprod_naive::Naive);
}

#[test]
fn dp() {
    check(sumprod_dp::Dp);
}

#[test]
fn bitset() {
    check(sumprod_bitset::Bitset);
}
