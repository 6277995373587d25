use memlint_core::Remedy;
use memlint_core::testing::Fixture;
use memlint_pass_staleness::Staleness;

#[derive(Debug, PartialEq)]
enum Outcome {
    Finding,
    Doubt,
    Nothing,
}

fn outcome(store: &Fixture) -> Outcome {
    let linted = store.lint::<Staleness>();
    match (linted.findings("archive").len(), linted.doubts("archive").len()) {
        (0, 0) => Outcome::Nothing,
        (0, _) => Outcome::Doubt,
        _ => Outcome::Finding,
    }
}

fn invoices(description: &str, body: &str) -> Fixture {
    Fixture::claude().note("invoices", "project", description, body)
}

fn with_keys(store: Fixture, name: &str, keys: &str, body: &str) -> Fixture {
    store.file(
        &format!("{name}.md"),
        format!("---\ndescription: About {name}\n{keys}\n---\n{body}\n"),
    )
}

#[test]
fn a_status_key_proves_it_unless_work_is_open() {
    let note = |keys, body| outcome(&with_keys(Fixture::claude(), "invoices", keys, body));
    for keys in ["status: done", "status: Superseded", "status: \"archived\""] {
        assert_eq!(note(keys, "Two files changed."), Outcome::Finding, "{keys}");
    }
    for keys in ["status: active", "status: not done", "status: phase 1 done, phase 2 pending"] {
        assert_eq!(note(keys, "Two files changed."), Outcome::Nothing, "{keys}");
    }
    for status in ["80% complete", "phase 1 complete", "done except rollout", "closed beta"] {
        let keys = format!("status: {status}");
        assert_eq!(
            outcome(&with_keys(Fixture::claude(), "invoices", &keys, "Moved.")),
            Outcome::Nothing,
            "{status}"
        );
    }
    for body in ["- [ ] totals row", "TODO add the totals row.", "## Next steps\n\nThe totals row."]
    {
        assert_ne!(note("status: done", body), Outcome::Finding, "{body}");
    }
}

#[test]
fn a_status_line_proves_it_if_the_description_agrees() {
    for body in
        ["**Status:** merged.", "# Invoices\n\nTwo files changed.\n\nStatus: RELEASED in 2.4"]
    {
        for body in [body.to_owned(), body.replace('\n', "\r\n")] {
            assert_eq!(
                outcome(&invoices("Invoice export is done", &body)),
                Outcome::Finding,
                "{body}"
            );
            assert_eq!(outcome(&invoices("Invoice export", &body)), Outcome::Doubt, "{body}");
        }
    }
    for body in [
        "Status: merged.\n\nAlways round after summing.",
        "Status: merged.\n\n- [ ] totals row",
        "Status: design complete, implementation starts Monday",
        "Two parts.\n\n## Query\n\nStatus: done",
    ] {
        assert_eq!(outcome(&invoices("Invoice export is done", body)), Outcome::Doubt, "{body}");
    }
    let lesson =
        Fixture::claude().note("invoices", "feedback", "Export is done", "Status: merged.");
    assert_eq!(outcome(&lesson), Outcome::Doubt);
}

#[test]
fn a_key_names_the_successor_from_either_side() {
    for (old, new) in [("superseded_by: new", ""), ("", "supersedes: \"[[old]]\"")] {
        let store = with_keys(
            with_keys(Fixture::claude(), "old", old, "By hand."),
            "new",
            new,
            "By pipeline.",
        );
        let linted = store.lint::<Staleness>();
        let finding = linted.one("archive");
        assert_eq!(
            (&*finding.at.file, &*finding.message),
            ("old.md", "it is superseded by new.md")
        );
        assert!(matches!(finding.remedy, Remedy::Archive(_)));
    }
}

#[test]
fn a_circle_or_a_missing_successor_supersedes_nothing() {
    let old = || with_keys(Fixture::claude(), "old", "superseded_by: new", "By hand.");
    assert_eq!(outcome(&old()), Outcome::Nothing);
    assert_eq!(
        outcome(&with_keys(old(), "new", "superseded_by: old", "By pipeline.")),
        Outcome::Nothing
    );
}

#[test]
fn signs_are_doubts_until_the_threshold_is_lowered_to_their_chance() {
    let text = "---\ndescription: Export DONE\ntype: project\n---\n- [x] query\n- [x] button\n";
    let store = || invoices("Invoice layout DONE", "They are blue.").file("sprint-4.md", text);
    assert_eq!(store().lint::<Staleness>().doubts("archive").len(), 2);
    let lowered = store().option("archive-threshold", 0.9).lint::<Staleness>();
    assert_eq!(lowered.one("archive").at.file, "sprint-4.md");
}

#[test]
fn finished_work_is_seen_in_every_language() {
    for (description, body) in [
        ("Invoice rounding, fixed in v2.4.1", "Two files changed."),
        ("Rechnungsexport abgeschlossen", "Das ist mit zwei Dateien und einem Test passiert."),
        ("Exportación de facturas completada", "Los cambios están en dos archivos del proyecto."),
        ("Export des factures terminé", "Les changements sont dans deux fichiers."),
        ("Esportazione fatture completata", "Le modifiche sono in due file del progetto."),
        ("Exportação de faturas concluída", "As mudanças estão em dois arquivos do projeto."),
        ("請求書エクスポートは完了", "二つのファイルです。"),
        ("송장 내보내기 구현 완료", "파일 두 개."),
        ("发票导出已完成", "两个文件。"),
    ] {
        assert_eq!(outcome(&invoices(description, body)), Outcome::Doubt, "{description}");
    }
}

#[test]
fn a_word_in_passing_a_denial_or_a_condition_is_no_sign() {
    for description in [
        "Invoices use a fixed width",
        "Invoice export is not done",
        "Delete the flag once it is merged",
        "The job sets `state = DONE`",
        "송장 내보내기 미완료",
        "发票导出未完成",
    ] {
        assert_eq!(
            outcome(&invoices(description, "Two files changed.")),
            Outcome::Nothing,
            "{description}"
        );
    }
}

#[test]
fn the_index_can_call_a_note_done_and_is_quoted() {
    let store = Fixture::claude()
        .file("tax.md", "Rates come from a table.")
        .file("logo.md", "The logo is a vector.")
        .file("MEMORY.md", "- [Logo](logo.md)\n\n## Completed work\n\n- [Tax](tax.md)\n");
    let linted = store.option("archive-threshold", 0.0).lint::<Staleness>();
    let finding = linted.one("archive");
    assert_eq!([finding.at.label(), finding.related[0].at.label()], ["tax.md:1", "MEMORY.md:3"]);
}

#[test]
fn a_finished_entry_is_a_doubt_unless_it_holds_a_rule() {
    let entry = |line| outcome(&Fixture::agent_context().file("lessons.md", line));
    assert_eq!(entry("- Importer rewrite MERGED (2027-01-02)\n"), Outcome::Doubt);
    assert_eq!(entry("- Leak FIXED; always close the pool (2027-01-02)\n"), Outcome::Nothing);
}

#[test]
fn a_number_in_the_name_is_a_sign_only_outside_the_index() {
    let indexed = Fixture::claude().note("oauth2", "project", "How login works", "By redirect.");
    assert_eq!(outcome(&indexed), Outcome::Nothing);
    assert_eq!(outcome(&indexed.file("week-12.md", "Tried the importer.")), Outcome::Doubt);
}
