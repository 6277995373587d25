//! The values for which the client drops a whole settings file. Each was seen to do that in
//! version 2.1.358, which reads past a wrong value of many other keys.

use serde_json::Value;

enum Type {
    Boolean,
    Text,
    Number,
    Days,
    List,
    Texts,
    Table,
    OneOf(&'static [&'static str]),
}

const MODES: &[&str] =
    &["acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan"];

/// A key inside a table is written `table.key`.
const KEYS: [(Type, &str); 9] = [
    (
        Type::Boolean,
        "alwaysThinkingEnabled autoDreamEnabled autoMemoryEnabled disableAllHooks \
         enableAllProjectMcpServers fastMode includeCoAuthoredBy includeGitInstructions \
         prefersReducedMotion promptSuggestionEnabled respectGitignore sandbox.enabled \
         showThinkingSummaries skipDangerousModePermissionPrompt spinnerTipsEnabled \
         syntaxHighlightingDisabled verbose",
    ),
    (
        Type::Text,
        "agent apiKeyHelper attribution.commit awsAuthRefresh language minimumVersion model \
         outputStyle plansDirectory",
    ),
    (Type::Number, "feedbackSurveyRate"),
    (Type::Days, "cleanupPeriodDays"),
    (
        Type::List,
        "permissions.additionalDirectories permissions.allow permissions.ask permissions.deny",
    ),
    (Type::Texts, "availableModels claudeMdExcludes companyAnnouncements"),
    (Type::Table, "env fileSuggestion permissions sandbox spinnerVerbs statusLine worktree"),
    (Type::OneOf(MODES), "permissions.defaultMode"),
    (Type::OneOf(&["latest", "rc", "stable"]), "autoUpdatesChannel"),
];

impl Type {
    /// What `value` should be, if it is not.
    fn unmet_by(&self, value: &Value) -> Option<String> {
        let (is_met, wanted) = match self {
            Self::Boolean => (value.is_boolean(), "true or false"),
            Self::Text => (value.is_string(), "a string"),
            Self::Number => (value.is_number(), "a number"),
            Self::Days => (
                value.as_f64().is_some_and(|days| days >= 1.0 && days.fract() == 0.0),
                "a whole number above 0",
            ),
            Self::List => (value.is_array(), "a list"),
            Self::Texts => (
                value.as_array().is_some_and(|items| items.iter().all(Value::is_string)),
                "a list of strings",
            ),
            Self::Table => (value.is_object(), "an object"),
            Self::OneOf(names) => {
                let is_met = value.as_str().is_some_and(|name| names.contains(&name));
                return (!is_met).then(|| format!("one of {}", names.join(", ")));
            }
        };
        (!is_met).then(|| wanted.to_owned())
    }
}

/// The first key that voids `settings`, and what its value should be.
pub(super) fn wrong_key(settings: &Value) -> Option<(&'static str, String)> {
    let value = |key: &str| key.split('.').try_fold(settings, |table, key| table.get(key));
    let mut keys = KEYS.iter().flat_map(|(kind, keys)| keys.split(' ').map(move |key| (kind, key)));
    keys.find_map(|(kind, key)| Some((key, kind.unmet_by(value(key)?)?))).or_else(|| {
        let is_whole = value("statusLine")?["command"].is_string();
        (!is_whole).then(|| ("statusLine", "an object with a type and a command".to_owned()))
    })
}
