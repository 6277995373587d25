//! A cited path or name that git shows to be gone.

use memlint_core::Edit;

use super::mention::{Mention, Outcome};
use super::repository::Gone;

pub struct Candidate<'a> {
    /// Its mentions in one document. Never empty, and the fullest spelling comes first.
    pub mentions: Vec<Mention<'a>>,
    pub kind: &'static str,
    pub gone: Gone,
    /// The part of its name that every spelling has.
    pub name: &'a str,
    /// The part of its new name that shows that a note knows of the change.
    pub new_name: Option<String>,
    /// Edits that point every mention to the new name.
    pub repair: Option<Vec<Edit>>,
}

impl<'a> Candidate<'a> {
    pub fn is_path(&self) -> bool {
        self.kind == "path"
    }

    pub fn outcome(&self) -> Outcome<'a> {
        let (subject, Gone { path, commit, renamed, successor }) =
            (self.mentions[0].subject(), &self.gone);
        let fate = match (successor, self.is_path()) {
            (Some(new), true) => format!("was moved in {commit} and is now `{new}`"),
            (Some(new), false) => format!("was renamed in {commit} and is now `{new}`"),
            (None, true) if *renamed => {
                format!("was moved in {commit}, and has since been deleted")
            }
            (None, true) => format!("was deleted in {commit}"),
            (None, false) => format!("was removed from {path} in {commit}"),
        };
        let hint = match successor {
            Some(new) => format!("Change `{subject}` to `{new}`"),
            None => format!("Say what took the place of `{subject}`, or drop the claim"),
        };
        let cause = if self.is_path() { path.clone() } else { subject };
        Outcome { mentions: self.mentions.clone(), kind: self.kind, cause, fate, hint }
    }

    /// Where it was, if the message does not say.
    pub fn detail(&self) -> Option<String> {
        let Gone { path, successor, .. } = &self.gone;
        match (self.is_path(), successor) {
            (true, None) if self.mentions[0].text().len() < path.len() => {
                Some(format!("it was {path}"))
            }
            (false, Some(_)) => Some(format!("it was defined in {path}")),
            _ => None,
        }
    }
}
