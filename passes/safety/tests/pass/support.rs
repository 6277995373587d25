use memlint_core::testing::{Fixture, Linted};
use memlint_pass_safety::Safety;

/// Made-up letters. Tokens are put together from them, so that this file holds none.
pub const RANDOM: &str = "k9Wq3Ln7Vx2Rc8Hb5Tz1Md6Gy4Pf0Sj3Ue8Ao2Ki7Nw5Xr9Cl1Bh6Dt4";

pub fn lint(text: &str) -> Linted {
    Fixture::claude().file("a.md", text).lint::<Safety>()
}

/// The quote of the one finding in `text`.
pub fn quote(text: &str) -> String {
    let report = lint(text);
    assert_eq!(report.findings("secret").len(), 1, "{text}");
    report.one("secret").at.quote.clone().unwrap()
}

pub fn assert_masked(form: &str, value: &str) {
    assert_eq!(quote(&form.replace('§', value)), form.replace('§', "[redacted]"), "{value}");
}
