use memlint_core::testing::Fixture;
use memlint_pass_duplication::Duplication;

/// Each conflict as `kind winner loser`.
fn conflicts(store: &Fixture) -> Vec<String> {
    let report = store.lint::<Duplication>();
    let described = report.findings("conflict").into_iter().map(|finding| {
        let (one, other) = (&finding.at, &finding.related[0].at);
        assert!(one.quote.is_some() && other.quote.is_some(), "both sides are quoted");
        format!("{} {} {}", finding.kind.unwrap(), one.file, other.file)
    });
    described.collect()
}

fn entries(one: &str, other: &str) -> Vec<String> {
    conflicts(
        &Fixture::agent_context()
            .file("a.md", format!("- {one}\n"))
            .file("b.md", format!("- {other}\n")),
    )
}

fn hooked(hook: &str, description: &str, body: &str) -> Vec<String> {
    let store = Fixture::claude().note("sync", "project", description, body);
    conflicts(&store.file("MEMORY.md", format!("- [Sync](sync.md) — {hook}\n")))
}

#[test]
fn opposite_instructions_clash_in_every_language() {
    for (one, other) in [
        ("Always squash commits", "Never squash commits"),
        ("Install packages with yarn", "Don't use yarn to install packages"),
        ("Use rebase, not merge", "Use merge, not rebase"),
        ("Always run the linter before a push", "NEVER run the linter before a push"),
        ("Commits immer signieren", "Commits niemals signieren"),
        ("Siempre firma los commits", "Nunca firma los commits"),
        ("Toujours signer les commits", "Ne jamais signer les commits"),
        ("Firmare sempre i commit", "Non firmare mai i commit"),
        ("Sempre assine os commits", "Nunca assine os commits"),
        ("必ずコミットに署名する", "コミットに署名しない"),
        ("항상 커밋에 서명한다", "커밋에 서명하지 않는다"),
        ("总是压缩提交", "不要压缩提交"),
    ] {
        assert_eq!(entries(one, other), ["tie a.md b.md"], "{one}");
    }
}

#[test]
fn different_values_for_one_thing_clash() {
    for (one, other) in [
        ("The gateway listens on port 8443", "The gateway listens on port 9443"),
        ("Request timeout is 30s", "Request timeout is 45s"),
        ("The minimum Node version is 20", "The minimum Node version is 22"),
        ("Use npm to install packages", "Use yarn to install packages"),
        ("Indent with tabs", "Indent with spaces"),
        ("The default branch is `main`", "The default branch is `trunk`"),
        ("网关端口是 8443", "网关端口是 9443"),
    ] {
        assert_eq!(entries(one, other), ["tie a.md b.md"], "{one}");
    }
}

#[test]
fn statements_that_can_both_hold_are_quiet() {
    for (one, other) in [
        ("The gateway listens on port 8443", "The cache listens on port 6379"),
        ("Always review before a push", "Never push before a review"),
        ("Always run tests before a merge", "Never run tests after a merge"),
        ("Mocks are never used in tests", "Tests never use mocks"),
        ("Never use npm to install packages", "Never use yarn to install packages"),
        ("Worker 1 handles uploads", "Worker 2 handles uploads"),
        ("Python 3.11 is supported", "Python 3.12 is supported"),
        ("Retry requests on HTTP 429", "Retry requests on HTTP 503"),
        ("Postmortem of incident 4411", "Postmortem of incident 5120"),
        ("Step 10 needs a restart", "Step 11 needs a restart"),
        ("Plan A needs a restart", "Plan B never needs a restart"),
        ("The build needs Python 3.12", "The build needs Python 3.12.4"),
        ("Keys rotated on 2026-03-01", "Keys rotated on 2026-06-01"),
        ("Released the client library 2.3", "Released the client library 2.4"),
        ("Run `make lint` on each change", "Run `make test` on each change"),
        ("Requests take 30s to time out", "Requests take 30000ms to time out"),
        ("**[web]** Always cache responses", "**[admin]** Never cache responses"),
    ] {
        assert!(entries(one, other).is_empty(), "{one}");
    }
}

#[test]
fn a_series_or_another_heading_is_quiet() {
    let ports = "- A replica listens on port 7001\n- A replica listens on port 7002\n- A replica listens on port 7003\n";
    assert!(conflicts(&Fixture::agent_context().file("a.md", ports)).is_empty());
    assert!(
        !conflicts(&Fixture::agent_context().file("a.md", ports).option("max-rival-values", 3))
            .is_empty()
    );
    let sections = "## Web\n- Cache size is 64 MB\n## Admin\n- Cache size is 16 MB\n";
    assert!(conflicts(&Fixture::claude().file("MEMORY.md", sections)).is_empty());
}

#[test]
fn confidence_decides_and_a_date_alone_does_not() {
    let (low, high) =
        ("Cache size is 64 MB (2027-01-09) conf:low", "Cache size is 16 MB (2027-01-02) conf:high");
    assert_eq!(entries(low, high), ["decided b.md a.md"]);
    assert_eq!(
        entries("Cache size is 64 MB (2027-01-09)", "Cache size is 16 MB (2026-01-02)"),
        ["tie a.md b.md"]
    );
}

#[test]
fn notes_index_prose_and_layers_clash_too_and_are_no_merge() {
    let notes = Fixture::claude()
        .note("squash", "feedback", "Always squash commits", "It keeps history short.")
        .note("no-squash", "feedback", "Never squash commits", "It keeps history short.");
    assert_eq!(conflicts(&notes), ["tie no-squash.md squash.md"]);
    assert!(notes.lint::<Duplication>().findings("merge").is_empty());
    let prose = Fixture::claude()
        .file("MEMORY.md", "- Always squash commits\n")
        .file("git.md", "Never squash commits.");
    assert_eq!(conflicts(&prose), ["tie MEMORY.md git.md"]);
    let layer = Fixture::agent_context()
        .file("../layer2-project-core.md", "- Always squash commits\n")
        .file("a.md", "- Never squash commits\n");
    assert_eq!(conflicts(&layer).len(), 1);
}

#[test]
fn a_description_that_only_names_a_topic_is_quiet() {
    assert!(
        hooked("no emoji in commit subjects", "Emoji in commit subjects", "They break the mailer.")
            .is_empty()
    );
}

#[test]
fn an_index_line_that_agrees_with_its_note_is_quiet() {
    for (hook, description, body) in [
        ("never use `rsync -z`", "Uploads", "`rsync -z` does not work with the new host."),
        ("use `rsync`", "Uploads", "`rsync -z` does not work with the new host."),
        ("use `rsync`", "Uploads", "`rsync` does not work without a key."),
        ("rewrite in progress", "Phase 1 DONE", "Phase 2 is not started."),
        ("phase 1 done, phase 2 pending", "The rewrite", "Phase 1 is done."),
        ("listens on port 8443", "The service", "It listens on port 9443, behind 8443."),
    ] {
        assert!(hooked(hook, description, body).is_empty(), "{hook} {body}");
    }
}

#[test]
fn a_line_takes_its_subject_from_its_title_label_or_parent() {
    for index in [
        "- [Web](web.md) — cache size is 64 MB\n- [Admin](admin.md) — cache size is 16 MB\n",
        "**Web:**\n- Cache size is 64 MB\n\n**Admin:**\n- Cache size is 16 MB\n",
        "- Web\n  - Cache size is 64 MB\n- Admin\n  - Cache size is 16 MB\n",
        "- Web is public. Cache size is 64 MB\n- Admin is private. Cache size is 16 MB\n",
    ] {
        let store = Fixture::claude().file("web.md", "Public.").file("admin.md", "Private.");
        assert!(conflicts(&store.file("MEMORY.md", index)).is_empty(), "{index}");
    }
}

#[test]
fn an_index_line_that_calls_finished_work_open_is_a_doubt() {
    let store = || {
        let store =
            Fixture::claude().note("sync", "project", "Rewrite SHIPPED", "Both sides match.");
        store.file("MEMORY.md", "- [Sync](sync.md) — rewrite in progress\n")
    };
    assert_eq!(store().lint::<Duplication>().doubts("conflict").len(), 1);
    assert_eq!(
        conflicts(&store().option("conflict-threshold", 0.5)),
        ["decided sync.md MEMORY.md"]
    );
}

#[test]
fn history_shows_that_a_description_has_left_its_index_line_behind() {
    let store = |now: &str, line_now: &str| {
        let write = |fixture: Fixture, description: &str, line: &str| {
            fixture
                .project_file(
                    "notes/queue.md",
                    format!("---\ndescription: {description}\n---\nText.\n"),
                )
                .project_file("notes/MEMORY.md", format!("- [Queue](queue.md) — {line}\n"))
                .commit("Note")
        };
        let fixture = write(
            write(Fixture::claude(), "Jobs wait in Redis", "jobs wait in Redis"),
            now,
            line_now,
        );
        let folder = fixture.root().join("project/notes");
        fixture.request(|request| request.paths = vec![folder])
    };
    let moved = "Jobs wait in Postgres since 2026-11-20";
    assert_eq!(conflicts(&store(moved, "jobs wait in Redis")), ["decided queue.md MEMORY.md"]);
    assert!(conflicts(&store(moved, "jobs wait in Postgres")).is_empty());
    assert!(conflicts(&store("Jobs wait in Redis, for an hour", "jobs wait in Redis")).is_empty());
}
