//! A pass with its type erased, and how it gets into a binary.

use schemars::Schema;
use serde_json::{Map, Value};

use crate::{Context, Output, Pass, Rule, Run};

/// A [`Pass`] of any type.
pub trait AnyPass: Send + Sync {
    /// See [`Pass::check`].
    fn check_store(&self, cx: &Context, out: &mut Output);
    /// See [`Pass::check_run`].
    fn check_stores(&self, run: &Run, out: &mut Output);
}

impl<P: Pass> AnyPass for P {
    fn check_store(&self, cx: &Context, out: &mut Output) {
        self.check(cx, out);
    }

    fn check_stores(&self, run: &Run, out: &mut Output) {
        self.check_run(run, out);
    }
}

type Built = Result<Box<dyn AnyPass>, serde_json::Error>;

/// A pass as the runner knows it. [`register!`](crate::register) makes one.
#[derive(Clone, Copy, Debug)]
pub struct Registration {
    /// See [`Pass::NAME`].
    pub name: &'static str,
    /// See [`Pass::RULES`].
    pub rules: &'static [&'static Rule],
    /// Makes the pass with these options.
    pub build: fn(Map<String, Value>) -> Built,
    /// The JSON schema of its options.
    pub schema: fn() -> Schema,
}

impl Registration {
    /// The registration of `P`.
    pub const fn of<P: Pass>() -> Self {
        Self {
            name: P::NAME,
            rules: P::RULES,
            build: |options| Ok(Box::new(serde_json::from_value::<P>(Value::Object(options))?)),
            schema: || schemars::schema_for!(P),
        }
    }
}

inventory::collect!(Registration);

/// Adds a [`Pass`] to every binary that links its crate. The binary needs a `use the_crate as _;`,
/// since a crate that is only a dependency is not linked.
#[macro_export]
macro_rules! register {
    ($pass:ty) => {
        $crate::inventory::submit! { $crate::run::Registration::of::<$pass>() }
    };
}
