use memlint_core::testing::Fixture;
use memlint_pass_scope::Scope;

const ASK: [&str; 2] = [
    "Ask before adding a dependency",
    "Ask before adding any dependency, and name its licence and size.\n\n**Why:** an abandoned library once blocked a compiler upgrade for months.",
];
const ASK_AGAIN: [&str; 2] = [
    "Ask before you add a dependency",
    "Ask before you add a dependency, with its licence. An abandoned library blocked a compiler upgrade. Test helpers are exempt.",
];

fn text(keys: &str, [description, body]: [&str; 2]) -> String {
    format!("---\ndescription: {description}\n{keys}\n---\n{body}\n")
}

pub fn scoped(store: Fixture, name: &str, scope: &str, note: [&str; 2]) -> Fixture {
    store.file(&format!("{name}.md"), text(&format!("scope: {scope}"), note))
}

/// A store with notes of two projects.
pub fn shared_store() -> Fixture {
    let store = scoped(
        Fixture::claude(),
        "tiles",
        "project:map-viewer",
        ["Tiles are cached for a day", "Purge by region."],
    );
    scoped(
        store,
        "quotas",
        "project:api",
        ["Quotas reset at midnight", "In the customer's time zone."],
    )
}

/// A machine with a store for each of these projects and notes.
fn machine(notes: &[(&str, &str, &str, [&str; 2])]) -> Fixture {
    let fixture =
        Fixture::claude().request(|request| (request.paths, request.all) = (Vec::new(), true));
    notes.iter().fold(fixture, |fixture, (project, name, kind, note)| {
        let folder = fixture.root().join(project);
        let slug = folder.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let own = format!("home/.claude/projects/{slug}");
        let fixture = fixture
            .write(format!("{own}/talk.jsonl"), format!("{{\"cwd\":{folder:?}}}\n"))
            .write(format!("{own}/memory/{name}.md"), text(&format!("type: {kind}"), *note));
        if *project == "gone" { fixture } else { fixture.write(folder.join("README"), "") }
    })
}

fn count(fixture: &Fixture) -> usize {
    fixture.lint::<Scope>().findings("promote").len()
}

#[test]
fn a_note_that_another_project_links_to_is_promoted() {
    let linked =
        |scope| scoped(shared_store(), "limits", scope, ["Limits are cached", "As in [[tiles]]."]);
    let linted = linked("project:api").lint::<Scope>();
    let finding = linted.one("promote");
    assert_eq!(finding.at.file, "tiles.md");
    assert_eq!(finding.message, "is scoped to map-viewer, but is used by api");
    assert_eq!(finding.related[0].at.quote.as_deref(), Some("As in [[tiles]]."));
    assert_eq!(count(&linked("project:map-viewer")), 0);
    assert_eq!(count(&linked("global")), 0);
}

#[test]
fn a_note_that_names_another_project_is_promoted() {
    let naming =
        |scope, body| count(&scoped(shared_store(), "clock", scope, ["Clocks drift", body]));
    assert_eq!(naming("project:api", "It bit Map-Viewer too."), 1);
    assert_eq!(naming("project:map-viewer", "It bit the api repo too."), 1);
    assert_eq!(naming("project:map-viewer", "The browser's API rounds times."), 0);
    assert_eq!(naming("project:api", "See map-viewer-legacy."), 0);
}

#[test]
fn one_lesson_under_two_scopes_is_one_finding() {
    let store = scoped(
        scoped(shared_store(), "ask", "project:api", ASK),
        "deps",
        "project:map-viewer",
        ASK,
    );
    let linted = store.lint::<Scope>();
    let finding = linted.one("promote");
    assert_eq!([&finding.at.file, &finding.related[0].at.file], ["ask.md", "deps.md"]);
    assert!(finding.hint.contains("scope: global"));
}

#[test]
fn a_lesson_of_three_projects_is_one_finding_that_shows_where_they_diverged() {
    let notes = [
        ("atlas", "ask", "feedback", ASK),
        ("beacon", "deps", "feedback", ASK_AGAIN),
        ("cargo-bay", "ask", "feedback", ASK),
    ];
    let linted = machine(&notes).lint::<Scope>();
    let finding = linted.one("promote");
    assert_eq!(finding.message, "was learned in 3 projects: atlas, cargo-bay, beacon");
    assert_eq!(finding.related.len(), 2);
    assert_eq!(
        finding.details,
        [
            "the copy in cargo-bay has the same text",
            "only in the copy in beacon: Test helpers are exempt"
        ]
    );
    assert!(finding.hint.contains("CLAUDE.md"));
}

#[test]
fn a_lesson_of_a_hundred_projects_in_two_wordings_is_one_finding() {
    let projects: Vec<_> = (0..100).map(|number| format!("site{number}")).collect();
    let mut notes: Vec<_> =
        projects.iter().map(|project| (project.as_str(), "ask", "feedback", ASK)).collect();
    notes.iter_mut().step_by(2).for_each(|note| note.3 = ASK_AGAIN);
    assert_eq!(machine(&notes).lint::<Scope>().one("promote").count, Some(100));
}

#[test]
fn notes_that_share_only_a_name_are_quiet() {
    let head = "Overview of the architecture and its main parts";
    assert_eq!(
        count(&machine(&[
            (
                "atlas",
                "architecture",
                "project",
                [head, "A tile server renders vector maps, and a queue refreshes them."]
            ),
            (
                "beacon",
                "architecture",
                "project",
                [head, "Sensors post readings to a collector, which pages whoever is on call."]
            ),
        ])),
        0
    );
    assert_eq!(
        count(&machine(&[
            ("atlas", "outline", "user", [head, ""]),
            ("beacon", "outline", "user", [head, ""])
        ])),
        0
    );
}

#[test]
fn a_projects_own_copies_are_quiet() {
    let twice = machine(&[
        ("atlas", "ask", "feedback", ASK),
        ("atlas", "deps", "feedback", ASK),
        ("gone", "ask", "feedback", ASK),
    ]);
    assert_eq!(
        count(
            &twice.write("atlas/.claude/agent-memory/reviewer/ask.md", text("type: feedback", ASK))
        ),
        0
    );
}

fn count_rules(one: &str, other: &str) -> usize {
    let reason = "A mixed history once broke the nightly release build for a whole week.";
    let [one, other] = [one, other].map(|rule| format!("{rule}. {reason}"));
    count(&machine(&[
        ("atlas", "habit", "feedback", ["How changes land", &one]),
        ("beacon", "habit", "feedback", ["How changes land", &other]),
    ]))
}

#[test]
fn notes_that_disagree_are_not_copies() {
    for (one, other) in [
        ("Install with yarn, never bun", "Install with bun, never yarn"),
        ("Install with yarn", "Install with bun"),
        ("Always squash a branch", "Never squash a branch"),
        ("Rebase instead of squash", "Squash instead of rebase"),
    ] {
        assert_eq!(count_rules(one, other), 0, "{one}");
    }
    assert_eq!(count_rules("Install with yarn, never bun", "Never bun: install with yarn"), 1);
}
