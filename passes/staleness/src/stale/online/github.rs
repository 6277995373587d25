//! The state of a pull request, from `gh`.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use memlint_core::git;
use memlint_core::process::RunError;

use super::answer::ask;

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct PullRequest {
    state: String,
    closed_at: Option<String>,
}

/// How the pull request ended, if it has. `gh` picks the repository from the project's remotes.
pub fn fate(project: &Path, number: u32, limit: Duration) -> Result<Option<String>, RunError> {
    let mut gh = Command::new("gh");
    git::harden(&mut gh);
    gh.current_dir(project).envs([
        ("GH_PROMPT_DISABLED", "1"),
        ("GH_NO_UPDATE_NOTIFIER", "1"),
        ("NO_COLOR", "1"),
    ]);
    gh.env_remove("GH_REPO").env_remove("GH_FORCE_TTY").env_remove("CLICOLOR_FORCE");
    gh.args(["pr", "view", &number.to_string(), "--json", "state,closedAt"]);
    let pull_request: PullRequest = match ask(&mut gh, limit) {
        // The number is an issue's, or another project's.
        Err(RunError::Failed { stderr, .. })
            if stderr.contains("Could not resolve to a PullRequest") =>
        {
            return Ok(None);
        }
        answer => answer?,
    };
    let ending = match pull_request.state.as_str() {
        "MERGED" => "merged",
        "CLOSED" => "closed without merging",
        _ => return Ok(None),
    };
    let day = pull_request
        .closed_at
        .as_deref()
        .and_then(|time| time.get(..10))
        .unwrap_or("an unknown day");
    Ok(Some(format!("{ending} on {day}, according to GitHub")))
}
