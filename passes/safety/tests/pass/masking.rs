use memlint_core::testing::Fixture;
use memlint_pass_safety::Safety;

use crate::support::*;

#[test]
fn the_whole_of_an_odd_password_is_masked() {
    let (a, b) = (&RANDOM[..7], &RANDOM[7..14]);
    for joint in [";", ",", "ß", "/", "(", "&"] {
        assert_masked("password: § for now", &format!("{a}{joint}{b}"));
    }
    assert_masked("password: \"§\" for now", &format!("{a} and {b}"));
    for parts in [["Shall", "ow1987!"], ["Shark", "#4471q"], ["$", "ilverF0x!z"]] {
        assert_masked("password: §", &parts.concat());
    }
}

#[test]
fn a_value_beside_a_credential_is_masked_but_not_reported() {
    let (id, key) = (RANDOM[..16].to_uppercase(), &RANDOM[16..]);
    assert_eq!(quote(&format!("aws AKIA{id} / {key} works")), "aws [redacted] / [redacted] works");
}

#[test]
fn the_rest_of_a_passphrase_is_masked() {
    assert_masked("Passphrase: §, on the card", &format!("{} of purple walrus", &RANDOM[..10]));
    assert_masked("Password: § for now", &format!("{} purple walrus", &RANDOM[..10]));
}

#[test]
fn a_very_long_value_is_masked_to_its_end() {
    assert_masked("API key: § works", &RANDOM.repeat(8));
}

/// How another rule quotes `line`, in a store that also has these `notes`.
fn quoted_with(notes: &[&str], line: &str) -> String {
    let store = Fixture::claude().file("quoted.md", format!("\u{202e} {line}"));
    let store =
        (0..).zip(notes).fold(store, |store, (n, note)| store.file(&format!("{n}.md"), note));
    let quote = store.lint::<Safety>().one("hidden-text").at.quote.clone().unwrap();
    quote.trim_start_matches("<U+202E> ").to_owned()
}

#[test]
fn what_only_may_be_a_credential_is_masked() {
    let typed = ["Mar", "mot#2026"].concat();
    for (form, value) in [
        ("The sticker says §.", typed.as_str()),
        ("Wrong password: §", "tulip88"),
        ("qa@shop.test / §", "marmalade"),
        ("postgres://app:§@localhost/app", "marmalade"),
        ("Paste § into the box", &RANDOM[..40]),
    ] {
        let line = form.replace('§', value);
        assert!(lint(&line).places("secret").is_empty(), "{line}");
        assert_eq!(quoted_with(&[], &line), form.replace('§', "[redacted]"));
    }
}

#[test]
fn a_rare_word_is_masked_in_other_files_but_not_inside_names() {
    assert_eq!(
        quoted_with(&["password: marmalade"], "Try marmalade, see marmalade.md and marmalade-shop"),
        "Try [redacted], see marmalade.md and marmalade-shop"
    );
}

#[test]
fn a_common_word_is_masked_only_where_it_is_the_password() {
    assert_eq!(quoted_with(&["user=admin pass=admin"], "Ask an admin"), "Ask an admin");
    let uses = "Open grafana first.";
    assert_eq!(quoted_with(&["password: grafana", uses, uses, uses], uses), uses);
    assert_eq!(quoted_with(&[uses; 4], "password: grafana"), "password: [redacted]");
}

#[test]
fn a_doubtful_password_is_masked_but_not_reported() {
    let scrub = |text: &str| memlint_core::Secrets::default().scrub(text);
    let values = ["rübenmus", "ромашка", "नमस्ते", "小花猫", "BLUE_OTTER", "/tulip", "tulip.field"];
    let texts = values.map(|value| ("Passwort: §", value));
    for (form, value) in texts.into_iter().chain([("Use § as the password", "marmalade")]) {
        let text = form.replace('§', value);
        assert_eq!(scrub(&text), form.replace('§', "[redacted]"));
        assert!(lint(&text).places("secret").is_empty(), "{text}");
    }
    for text in
        ["password: $DB_PASS", "password: /run/keys/db", "Password: none", "such as the password"]
    {
        assert_eq!(scrub(text), text);
    }
}
