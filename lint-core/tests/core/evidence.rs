use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use memlint_core::testing::Fixture;
use memlint_core::{Context, Evidence, Need, Output, Pass, Rule};

static GATHERED: [AtomicUsize; 3] = [const { AtomicUsize::new(0) }; 3];

/// One for the folder above the stores.
struct Common;
/// One for each store.
struct Base;
/// One for each store, made from the other two.
struct Derived;

impl Evidence for Common {
    fn gather(_: &Context) -> Self {
        GATHERED[0].fetch_add(1, Ordering::Relaxed);
        Self
    }

    fn folder(cx: &Context) -> Option<PathBuf> {
        cx.store.location.path.parent().map(PathBuf::from)
    }
}

impl Evidence for Base {
    fn gather(_: &Context) -> Self {
        GATHERED[1].fetch_add(1, Ordering::Relaxed);
        // Time for another thread to ask for it too, if the runner let it.
        std::thread::sleep(std::time::Duration::from_millis(20));
        Self
    }
}

impl Evidence for Derived {
    const NEEDS: &[Need] = &[Need::of::<Base>()];

    fn gather(cx: &Context) -> Self {
        GATHERED[2].fetch_add(1, Ordering::Relaxed);
        let _ = (cx.evidence::<Common>(), cx.evidence::<Base>());
        Self
    }
}

static RULE: Rule =
    Rule { id: "user", needs: &[Need::of::<Derived>(), Need::of::<Base>()], ..Rule::DEFAULT };

#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
struct User {}

impl Pass for User {
    const NAME: &str = "user";
    const RULES: &[&Rule] = &[&RULE];

    fn check(&self, cx: &Context, _: &mut Output) {
        let _ = (cx.evidence::<Derived>(), cx.evidence::<Common>());
    }
}

#[test]
fn evidence_is_gathered_once_for_its_store_or_its_folder() {
    let stores = Fixture::claude().file("a.md", "One.").write("other-memory/b.md", "Two.");
    stores.request(|request| request.paths.push("../other-memory".into())).lint::<User>();
    assert_eq!(GATHERED.each_ref().map(|count| count.load(Ordering::Relaxed)), [1, 2, 2]);
}
