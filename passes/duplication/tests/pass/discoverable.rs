use memlint_core::testing::Fixture;
use memlint_pass_duplication::Duplication;

fn store(fact: &str, file: &str, text: &str) -> Fixture {
    Fixture::agent_context()
        .file("facts.md", format!("- {fact} (2027-01-10)\n"))
        .project_file(file, text)
}

/// The place that the finding cites.
fn cited(store: &Fixture) -> Option<String> {
    let report = store.lint::<Duplication>();
    report
        .findings("discoverable")
        .first()
        .map(|finding| finding.message.split(' ').next().unwrap().to_owned())
}

const PACKAGE: &str = "{\n\"engines\": {\"node\": \">=22\"},\n\"dependencies\": {\"react\": \"^19.1.0\", \"zod\": \"4.0.1\"}\n}";
const RULES: &str = "# Rules\n\n- Keep handlers thin.\n- Database migrations live in `db/changes` and run at start-up.\n- Never edit generated client files.\n";

#[test]
fn a_manifest_states_dependencies_and_versions() {
    for (fact, file, text, line) in [
        ("Node 22 is the minimum version", "package.json", PACKAGE, 2),
        ("The project uses React 19 and Zod", "package.json", PACKAGE, 3),
        (
            "La versione minima di Python è 3.12",
            "pyproject.toml",
            "[project]\r\nrequires-python = \">=3.12\"\r\n",
            2,
        ),
        ("Requires Rust 1.90", "Cargo.toml", "[package]\nrust-version = \"1.90\"\n", 2),
        ("Go 1.24", "go.mod", "module shop\n\ngo 1.24\n", 3),
    ] {
        assert_eq!(cited(&store(fact, file, text)), Some(format!("{file}:{line}")), "{fact}");
    }
}

#[test]
fn a_manifest_does_not_state_reasons_warnings_or_other_versions() {
    for fact in [
        "Node 20 is the minimum version",
        "Node 2 is required",
        "React 19 breaks the date picker",
        "Never use Zod",
        "Uses React 4",
    ] {
        assert_eq!(cited(&store(fact, "package.json", PACKAGE)), None, "{fact}");
    }
}

#[test]
fn an_instruction_file_states_a_fact_in_nearly_the_same_words() {
    for file in ["CLAUDE.md", "AGENTS.md", ".claude/rules/db/layout.md"] {
        let fact = "The database migrations live in `db/changes`";
        assert_eq!(cited(&store(fact, file, RULES)), Some(format!("{file}:4")));
    }
    assert_eq!(
        cited(&store("Do not edit the generated client files", "CLAUDE.md", RULES)).as_deref(),
        Some("CLAUDE.md:5")
    );
    assert!(
        cited(&store("提交之前运行全部单元测试", "CLAUDE.md", "- 提交之前运行全部单元测试。\n"))
            .is_some()
    );
}

#[test]
fn an_instruction_file_that_says_otherwise_or_less_is_no_evidence() {
    for fact in [
        "Always edit generated client files",
        "Database migrations never run at start-up",
        "Database migrations live in `db/patches` and run at start-up",
        "Database migrations run at start-up and lock the orders table for minutes",
    ] {
        assert_eq!(cited(&store(fact, "CLAUDE.md", RULES)), None, "{fact}");
    }
}

#[test]
fn a_note_is_judged_by_its_description_unless_the_instructions_rely_on_it() {
    let note = || {
        Fixture::claude().note(
            "codegen",
            "feedback",
            "Never edit generated client files",
            "They are rebuilt.\n\nWhy: edits get lost.",
        )
    };
    let report = note().project_file("CLAUDE.md", RULES).lint::<Duplication>();
    assert!(report.one("discoverable").hint.starts_with("Keep only what the note adds"));
    assert_eq!(
        cited(&note().project_file("CLAUDE.md", "Never edit generated client files (codegen.md).")),
        None
    );
}

#[test]
fn the_source_states_the_value_of_a_constant() {
    for (file, text) in [
        ("src/net.rs", "\nconst MAX_RETRIES: u32 = 5;"),
        ("net.py", "\nMAX_RETRIES = 5  # tries"),
        ("net.h", "\n#define MAX_RETRIES 5"),
    ] {
        assert_eq!(cited(&store("`MAX_RETRIES` is 5", file, text)), Some(format!("{file}:2")));
    }
}

#[test]
fn the_source_is_no_evidence_if_it_differs_or_is_not_code() {
    let fact = "`MAX_RETRIES` is 5";
    for (file, text) in [
        ("net.py", "MAX_RETRIES = 50"),
        ("net.py", "# MAX_RETRIES = 5"),
        ("net.py", "DB_MAX_RETRIES = 5"),
        ("net.py", "MAX_RETRIES = 5\nMAX_RETRIES = 3"),
        ("docs/notes.md", "MAX_RETRIES = 5"),
        (".env", "MAX_RETRIES=5"),
        ("node_modules/a/b.js", "MAX_RETRIES = 5"),
    ] {
        assert_eq!(cited(&store(fact, file, text)), None, "{file} {text}");
    }
    let reason = "`MAX_RETRIES` is 5 because the payment provider bans noisy clients";
    assert_eq!(cited(&store(reason, "net.py", "MAX_RETRIES = 5")), None);
}

#[cfg(unix)]
#[test]
fn a_store_does_not_prove_itself_and_a_link_out_of_the_project_is_not_read() {
    for target in ["project/.agent-context/memory/facts.md", "home/private.md"] {
        let fact = "Database migrations live in the changes folder";
        let store = store(fact, "README", "").write("home/private.md", fact);
        std::os::unix::fs::symlink(
            store.root().join(target),
            store.root().join("project/CLAUDE.md"),
        )
        .unwrap();
        assert_eq!(cited(&store), None, "{target}");
    }
}

#[test]
fn a_credential_in_the_cited_line_is_masked() {
    let rules = "Database migrations live in the changes folder, postgres://app:Zk39fJq2Lw@db/shop";
    let report = store("Database migrations live in the changes folder", "CLAUDE.md", rules)
        .lint::<Duplication>();
    let detail = &report.one("discoverable").details[0];
    assert!(detail.contains("[redacted]") && !detail.contains("Zk39"), "{detail}");
}

#[test]
fn it_is_skipped_with_the_reason_when_the_code_cannot_be_searched() {
    let homeless =
        Fixture::claude().file("MEMORY.md", "- Node 22 is required\n").lint::<Duplication>();
    assert!(homeless.skipped("discoverable").unwrap().contains("--repo"));
    let slow =
        store("`MAX_RETRIES` is 5", "net.py", "MAX_RETRIES = 5").option("search-milliseconds", 0);
    assert!(
        slow.lint::<Duplication>().skipped("discoverable").unwrap().contains("ran out of time")
    );
    let huge = store("Node 22 is required", "CLAUDE.md", &"word ".repeat(200_000));
    assert!(huge.lint::<Duplication>().skipped("discoverable").unwrap().contains("CLAUDE.md"));
    let unsearched =
        store("Reviewers like short names", "net.py", "").option("search-milliseconds", 0);
    assert_eq!(unsearched.lint::<Duplication>().skipped("discoverable"), None);
}
