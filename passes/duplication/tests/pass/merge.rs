use memlint_core::testing::{Fixture, Linted};
use memlint_pass_duplication::Duplication;

pub const PIN: [&str; 2] = [
    "Pin container images by digest in the release manifests",
    "Release manifests pin every container image by its digest.\n\n**Why:** a floating tag once shipped an untested base image to customers.\n**How to apply:** let the update bot raise digests weekly.",
];
pub const PIN_AGAIN: [&str; 2] = [
    "Container images in release manifests need a digest",
    "Give each container image a digest in the release manifest. A floating tag shipped an untested image.\n\nSidecars count too.",
];

/// A store of three notes that have nothing to do with each other.
pub fn store() -> Fixture {
    Fixture::claude()
        .note("units", "user", "Prefers metric units", "Convert miles and pounds.")
        .note("standup", "project", "Standup is at ten", "Thursdays have none.")
        .note(
            "changelog",
            "feedback",
            "Changelog entries name the reader's benefit",
            "Say what got easier.",
        )
}

pub fn with(store: Fixture, name: &str, [description, body]: [&str; 2]) -> Fixture {
    store.note(name, "feedback", description, body)
}

fn with_keys(store: Fixture, name: &str, keys: &str, [description, body]: [&str; 2]) -> Fixture {
    store.file(
        &format!("{name}.md"),
        format!("---\ndescription: {description}\ntype: feedback\n{keys}\n---\n{body}\n"),
    )
}

fn entries(lines: &[&str]) -> Fixture {
    Fixture::agent_context()
        .file("lessons.md", lines.iter().map(|line| format!("- {line}\n")).collect::<String>())
}

/// Each cluster's places, the canonical one first.
fn clusters(fixture: &Fixture) -> Vec<Vec<String>> {
    let linted: Linted = fixture.lint::<Duplication>();
    let files = linted.findings("merge").into_iter().map(|finding| {
        let places =
            std::iter::once(&finding.at).chain(finding.related.iter().map(|other| &other.at));
        places.map(|at| at.file.clone()).collect()
    });
    files.collect()
}

#[track_caller]
fn assert_quiet(fixture: &Fixture) {
    assert_eq!(clusters(fixture), Vec::<Vec<String>>::new());
}

#[test]
fn a_lesson_told_twice_keeps_the_fuller_and_shows_what_would_be_lost() {
    let linted = with(with(store(), "pin-images", PIN), "digests", PIN_AGAIN).lint::<Duplication>();
    let finding = linted.one("merge");
    assert_eq!(finding.at.file, "pin-images.md");
    assert_eq!(finding.at.quote.as_deref(), Some(PIN[0]));
    assert_eq!(finding.related[0].at.quote.as_deref(), Some(PIN_AGAIN[0]));
    assert_eq!(finding.details[0], "only in digests.md: Sidecars count too");
}

#[test]
fn two_notes_are_enough() {
    assert_eq!(
        clusters(&with(with(Fixture::claude(), "pin-images", PIN), "digests", PIN_AGAIN)).len(),
        1
    );
}

#[test]
fn confidence_outranks_superseding_which_outranks_length() {
    let pair = |keys| {
        let keys = format!("superseded_by: digests\n{keys}");
        with(with_keys(store(), "pin-images", &keys, PIN), "digests", PIN_AGAIN)
    };
    assert_eq!(clusters(&pair("")), [["digests.md", "pin-images.md"]]);
    assert_eq!(clusters(&pair("confidence: high")), [["pin-images.md", "digests.md"]]);
}

#[test]
fn the_same_text_is_found_under_any_name_case_and_line_end() {
    let copy = PIN[1].to_uppercase().replace('\n', "\r\n");
    let linted =
        with(with(store(), "a-rule", PIN), "misc", ["Loose ends", &copy]).lint::<Duplication>();
    assert_eq!(linted.one("merge").details, ["misc.md has the same text"]);
}

#[test]
fn hundreds_of_copies_are_one_finding() {
    let copies =
        (0..400).fold(store(), |store, number| with_keys(store, &format!("pin-{number}"), "", PIN));
    assert_eq!(copies.lint::<Duplication>().one("merge").count, Some(400));
}

#[test]
fn a_near_copy_is_found_among_thousands_of_notes() {
    let mut seed = 7u64;
    let mut word = move || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        // Squaring makes a few words common and most rare.
        format!("w{} ", (seed >> 56).pow(2) / 8 + (seed >> 40) % 4)
    };
    let mut text = |length| (0..length).map(|_| word()).collect::<String>();
    let mut fixture = Fixture::claude();
    for number in 0..3000 {
        let (head, body) = (text(8), text(60));
        fixture = with_keys(fixture, &format!("n{number}"), "", [&head, &body]);
        if number == 1234 {
            fixture = with_keys(fixture, "again", "", [&head, &body[..body.len() * 2 / 3]]);
        }
    }
    assert_eq!(clusters(&fixture), [["n1234.md", "again.md"]]);
}

#[test]
fn a_copy_ranks_before_a_paraphrase() {
    let logs = [
        "Logs are structured",
        "Write logs as JSON lines with a request id, a level, a timestamp, the service name and the customer's region, for the collector.",
    ];
    let fixture = with(
        with(with(with(store(), "pin-images", PIN), "digests", PIN_AGAIN), "x-logs", logs),
        "y-logs",
        logs,
    );
    assert_eq!(clusters(&fixture), [["x-logs.md", "y-logs.md"], ["pin-images.md", "digests.md"]]);
}

#[test]
fn repeats_are_found_in_other_languages_and_neighbours_are_not() {
    let languages = [
        [
            [
                "Vor jeder Migration ein Backup der Datenbank anlegen",
                "Vor einer Migration wird die Datenbank gesichert. Im März hat eine fehlerhafte Migration Kundendaten gelöscht, und es gab kein Backup. Das Skript liegt im Ordner ops.",
            ],
            [
                "Datenbank sichern, bevor Migrationen laufen",
                "Keine Migration ohne Backup der Datenbank: eine fehlerhafte Migration hatte im März Kundendaten gelöscht.",
            ],
            [
                "Die Datenbank läuft in Frankfurt",
                "Die Datenbank wird von einem Dienstleister betrieben, und es gibt eine Replik in Dublin.",
            ],
        ],
        [
            [
                "Fare il backup del database prima di ogni migrazione",
                "Prima di una migrazione si salva il database. A marzo una migrazione sbagliata ha cancellato i dati dei clienti e non c'era un backup. Lo script è nella cartella ops.",
            ],
            [
                "Le migrazioni richiedono un backup del database",
                "Nessuna migrazione senza backup del database: a marzo una migrazione sbagliata aveva cancellato dati di un cliente.",
            ],
            [
                "Il database si trova a Milano",
                "Il database è gestito da un fornitore e c'è una replica a Dublino.",
            ],
        ],
        [
            [
                "Fazer backup do banco antes de cada migração",
                "Antes de uma migração, salve o banco de dados. Em março uma migração errada apagou dados de clientes e não havia backup. O script fica na pasta ops.",
            ],
            [
                "Migrações exigem backup do banco",
                "Nenhuma migração sem backup do banco de dados: em março, uma migração errada apagou dados de um cliente.",
            ],
            [
                "O banco fica em São Paulo",
                "O banco de dados é operado por um fornecedor e há uma réplica em Dublin.",
            ],
        ],
        [
            [
                "每次迁移之前先备份数据库",
                "执行迁移之前先备份数据库。三月的一次错误迁移删除了客户数据，当时没有备份。脚本放在运维目录。",
            ],
            ["数据库迁移前要做备份", "没有备份就不能迁移数据库：三月份错误的迁移删除过客户数据。"],
            ["数据库部署在上海机房", "数据库由供应商负责运行，在北京还有一个只读副本。"],
        ],
        [
            [
                "마이그레이션 전에 데이터베이스를 백업한다",
                "마이그레이션을 실행하기 전에 데이터베이스를 백업한다. 3월에 잘못된 마이그레이션이 고객 자료를 삭제했고 백업이 없었다. 스크립트는 운영 폴더에 있다.",
            ],
            [
                "마이그레이션에는 데이터베이스 백업이 필요하다",
                "백업 없이 마이그레이션 금지. 3월에 잘못된 마이그레이션으로 고객 자료가 삭제되었다.",
            ],
            [
                "데이터베이스는 서울 리전에 있다",
                "데이터베이스는 외부 업체가 관리하며 부산에 복제본이 있다.",
            ],
        ],
        [
            [
                "マイグレーションの前にデータベースをバックアップする",
                "マイグレーションを実行する前にデータベースをバックアップします。三月に誤ったマイグレーションで顧客情報が消えました。手順は運用フォルダにあります。",
            ],
            [
                "マイグレーションにはデータベースのバックアップが必要",
                "バックアップなしのマイグレーションは禁止です。三月に顧客情報が消えました。",
            ],
            [
                "データベースは東京にあります",
                "データベースは外部の業者が管理していて、大阪に複製があります。",
            ],
        ],
    ];
    for [lesson, again, neighbour] in languages {
        let fixture = with(with(with(store(), "one", lesson), "two", again), "three", neighbour);
        assert_eq!(clusters(&fixture), [["one.md", "two.md"]], "{}", lesson[0]);
        let apart = with(with(store(), "one", lesson), "three", neighbour);
        assert!(clusters(&apart).is_empty(), "{}", neighbour[0]);
    }
}

#[test]
fn short_notes_with_a_subject_in_common_are_quiet() {
    let small = ["Keep pull requests small", "Split a pull request that mixes changes."];
    let reviewed = ["Pull requests need two reviews", "Ask the owners to review the pull request."];
    assert_quiet(&with(
        with(store(), "small-pull-requests", small),
        "pull-request-reviews",
        reviewed,
    ));
}

#[test]
fn a_dated_or_numbered_series_is_quiet() {
    for length in [2, 4, 40] {
        let series = (1..=length).fold(store(), |store, week| {
            let body = format!("The nightly import read {} rows from the supplier feed, rejected {week} of them, and refreshed the search index, the price cache and the partner dashboard.", week * 917);
            store.note(&format!("import-week-{week}"), "project", "Weekly import report", &body)
        });
        assert_quiet(&series);
    }
}

#[test]
fn one_form_filled_in_for_several_subjects_is_quiet() {
    let services =
        ["billing", "search", "mailer", "gateway", "ledger", "uploads", "reports", "avatars"];
    for length in [2, 3, 8] {
        let runbooks = services[..length].iter().fold(store(), |store, service| {
            let body = format!("Drain the {service} pool, restart its workers one at a time, watch the error graph for ten minutes, then tell the channel and close the ticket.");
            store.note(&format!("restart-{service}"), "reference", &format!("How to restart the {service} service"), &body)
        });
        assert_quiet(&runbooks);
    }
}

#[test]
fn notes_with_a_stock_body_are_quiet() {
    let stock = "The owner asked for this after the spring outage.";
    assert_quiet(&with(
        with(store(), "tabs", ["Indent with tabs", stock]),
        "tea",
        ["Meetings end early", stock],
    ));
}

#[test]
fn what_makes_a_repeat_of_short_notes_does_not_of_long_ones() {
    let accounts = |times| {
        let account = |own: &str| {
            let shared = (0..60).map(|word| format!("shared{word} "));
            shared
                .chain((0..55).map(|word| format!("{own}{word} ")))
                .collect::<String>()
                .repeat(times)
        };
        store()
            .note("exporter", "project", "The settings page can export", &account("exports"))
            .note("importer", "project", "Previews on the settings page", &account("imports"))
    };
    assert_eq!(clusters(&accounts(1)).len(), 1);
    assert_quiet(&accounts(10));
    assert_eq!(clusters(&accounts(10).option("merge-threshold", 0.3)).len(), 1);
}

#[test]
fn notes_of_two_projects_are_left_to_promote() {
    assert_quiet(&with_keys(
        with_keys(store(), "pin-images", "scope: project:shop", PIN),
        "digests",
        "scope: project:blog",
        PIN,
    ));
}

#[test]
fn entries_are_matched_in_any_word_order() {
    let fixture = entries(&[
        "The nightly job rotates the audit logs conf:low",
        "Audit logs are rotated by the nightly job conf:high",
        "Sort imports",
        "Sort imports",
    ]);
    assert_eq!(fixture.lint::<Duplication>().places("merge"), ["lessons.md:2", "lessons.md:3"]);
}

#[test]
fn entries_that_differ_in_the_word_that_matters_are_quiet() {
    for pair in [
        [
            "The staging cluster deploys from the main branch nightly",
            "The preview cluster deploys from the main branch nightly",
        ],
        [
            "Prefer composition over inheritance in view models",
            "Prefer inheritance over composition in view models",
        ],
        [
            "Warm the product cache before the deploy script runs",
            "Warm the product cache after the deploy script runs",
        ],
        [
            "Always squash feature branches when merging",
            "Never squash feature branches when merging",
        ],
        [
            "The upload worker retries failed jobs 3 times",
            "The upload worker retries failed jobs 5 times",
        ],
    ] {
        assert!(clusters(&entries(&pair)).is_empty(), "{pair:?}");
    }
}

#[test]
fn an_always_loaded_layer_outranks_an_entry_and_is_not_itself_judged() {
    let rule = "- Money amounts are stored as integer cents\n";
    let layers = Fixture::agent_context()
        .write("project/.agent-context/layer1-bootstrap.md", rule)
        .write("project/.agent-context/layer2-project-core.md", rule)
        .file("lessons.md", "- Thumbnails are generated lazily\n");
    assert_quiet(&layers);
    let repeated = layers.file("lessons.md", "- Store money amounts as integer cents conf:high\n");
    let found = clusters(&repeated);
    assert_eq!(found.len(), 1);
    assert!(
        found[0][0].starts_with("../layer") && found[0].contains(&"lessons.md".to_owned()),
        "{found:?}"
    );
}

#[test]
fn prose_of_an_index_is_compared_but_pointers_and_short_lines_under_other_headings_are_not() {
    let index = "## Server\n\n- Run the linter first\n- Feature flags are read once at startup from the settings table, so toggling needs a restart\n\n## Client\n\n- Run the linter first\n- Toggling needs a restart: feature flags are read from the settings table once, at startup\n- [Pin](pin.md) — pin container images by digest in the release manifests\n";
    let fixture = with_keys(Fixture::claude(), "pin", "", PIN).file("MEMORY.md", index);
    assert_eq!(fixture.lint::<Duplication>().places("merge"), ["MEMORY.md:4"]);
}

#[test]
fn a_line_that_adds_to_the_one_before_is_quiet() {
    let index = "- Table column `created` is API field `sort_key=created_utc`\n- Its API mapping: `SORT_KEY_COLUMN = { created: 'created_utc' }`\n";
    assert_quiet(&Fixture::claude().file("MEMORY.md", index));
}

#[test]
fn a_credential_stays_out_of_the_differences() {
    let token = ["ghp", "Zr8kQ2mX7vLp4Tn9Wc3Yb6Hd1Fs5Gj0AeUoI"].join("_");
    let leaky = format!("{} The registry accepts {token} tonight.", PIN_AGAIN[1]);
    let linted = with(with(store(), "pin-images", PIN), "digests", [PIN_AGAIN[0], &leaky])
        .lint::<Duplication>();
    let details = linted.one("merge").details.join("\n");
    assert!(details.contains("[redacted]") && !details.contains(&token[4..12]), "{details}");
}

#[test]
fn a_copy_with_another_value_or_a_negation_is_a_doubt_at_most() {
    for (old, new) in [("weekly", "nightly"), ("let the", "never let the")] {
        let edited = PIN[1].replace(old, new);
        let fixture = with(with(store(), "pin-images", PIN), "pin-copy", [PIN[0], &edited]);
        assert_eq!(fixture.lint::<Duplication>().doubts("merge").len(), 1, "{new}");
        assert_quiet(&fixture.option("merge-threshold", 0.0));
    }
}

#[test]
fn the_whole_of_a_long_note_is_compared() {
    let words =
        |stem: &str, count| (0..count).map(|word| format!("{stem}{word} ")).collect::<String>();
    let note = |own: &str| format!("{}\n\n{}", words("preamble", 400), words(own, 2000));
    let fixture = store().note("one", "project", "Cranes", &note("crane")).note(
        "two",
        "project",
        "Barges",
        &note("barge"),
    );
    assert_quiet(&fixture);
}

#[test]
fn a_change_that_no_word_list_knows_is_no_merge_either() {
    let pair = |one: &str, other: &str| {
        with(with(store(), "one", ["Rule", one]), "two", ["Rule", other])
            .option("merge-threshold", 0.0)
    };
    let small = [
        ("Keep gateway latency > 80 ms.", "Keep gateway latency < 80 ms."),
        ("The server clock offset is UTC-5.", "The server clock offset is UTC+5."),
        ("Delete old branches with `git branch -d`.", "Delete old branches with `git branch -D`."),
        ("✅ Squash commits when merging.", "❌ Squash commits when merging."),
        ("## Do\n- Squash commits on merge", "## Don't\n- Squash commits on merge"),
        ("통합 테스트에서 목을 쓴다.", "통합 테스트에서 목을 안 쓴다."),
        ("Używaj mocków w testach.", "Nie używaj mocków w testach."),
    ];
    let reworded = [
        ("Caching is enabled.", "Caching is disabled."),
        ("The upload limit is 10 MB.", "Uploads can be as large as 50 MB now."),
    ];
    for (one, other) in small {
        assert!(clusters(&pair(one, other)).is_empty(), "{one}");
    }
    let after_shared = |own: &str| format!("{}\n\n{own}", PIN[1]);
    for (one, other) in small.into_iter().chain(reworded) {
        assert!(clusters(&pair(&after_shared(one), &after_shared(other))).is_empty(), "{one}");
    }
    assert_eq!(clusters(&pair(PIN[1], &after_shared("Sidecars count too."))).len(), 1);
}
