//! The trait that a pass implements.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::context::{Context, Run};
use super::output::Output;
use super::rule::Rule;

/// A group of rules. The fields of the type are its options in `[passes.NAME]`, and their doc
/// comments are the options' documentation.
///
/// ```
/// use memlint_core::{Context, Finding, Output, Pass, Row, Rule, testing::Fixture};
///
/// static NAMELESS: Rule = Rule {
///     id: "nameless",
///     summary: "A note has no name.",
///     row: Row::new("Nameless"),
///     ..Rule::DEFAULT
/// };
///
/// #[derive(Default, serde::Deserialize, schemars::JsonSchema)]
/// struct Names {}
///
/// impl Pass for Names {
///     const NAME: &str = "names";
///     const RULES: &[&Rule] = &[&NAMELESS];
///
///     fn check(&self, cx: &Context, out: &mut Output) {
///         for note in cx.store.notes().filter(|note| note.name.is_none()) {
///             out.report(Finding::new(&NAMELESS, note.headline(), "this note has no name"));
///         }
///     }
/// }
///
/// memlint_core::register!(Names);
///
/// let report = Fixture::claude().file("ports.md", "The gateway listens on 8443.").lint::<Names>();
/// assert_eq!(report.places("nameless"), ["ports.md:1"]);
/// ```
pub trait Pass: Default + DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// Its name in config and on the command line.
    const NAME: &'static str;
    /// Its rules, in the order in which they are reported.
    const RULES: &'static [&'static Rule];

    /// Checks one store, with that store's options. It is called only if one of its rules is on.
    fn check(&self, cx: &Context, out: &mut Output);

    /// Checks the stores together, with the user's options, for what spans them.
    fn check_run(&self, _run: &Run, _out: &mut Output) {}
}
