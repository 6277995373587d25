//! Every word list. Each file says what its phrases stand for.

use super::cue::Cue;

macro_rules! cues {
    ($($name:ident = $file:literal;)*) => {$(
        #[doc = concat!("The list `words/", $file, ".txt`.")]
        pub static $name: Cue = Cue::new(include_str!(concat!("../../words/", $file, ".txt")));
    )*};
}

cues! {
    ADVICE_LABEL = "advice-label";
    BECAUSE = "because";
    BRANCH = "branch";
    CHOICE = "choice";
    CHRONICLE = "chronicle";
    CLOSES = "closes";
    CONDITION = "condition";
    COPULA = "copula";
    CORRECTS = "corrects";
    DISCLAIMED = "disclaimed";
    DISPUTED = "disputed";
    DONE_SECTION = "done-section";
    EVERYWHERE = "everywhere";
    FOREIGN = "foreign";
    FORMER = "former";
    GENERATED = "generated";
    GENERATES = "generates";
    HEDGE = "hedge";
    IMPORTS = "imports";
    INSISTENCE = "insistence";
    INSTEAD_OF = "instead-of";
    LESSON = "lesson";
    LOG_NAME = "log-name";
    MERGED = "merged";
    NEGATION = "negation";
    NUMBERING = "numbering";
    OCCASION = "occasion";
    OUTDATED = "outdated";
    OWN_REPOSITORY = "own-repository";
    PARTLY = "partly";
    PAST = "past";
    PLAN_NAME = "plan-name";
    PRESENT = "present";
    RECOMMENDS = "recommends";
    REMOVED = "removed";
    REPOSITORY = "repository";
    SAME_THING = "same-thing";
    SHUT_DOWN = "shut-down";
    STACK_WORD = "stack-word";
    STATUS_LABEL = "status-label";
    STUDY_NAME = "study-name";
    SUCCESSOR = "successor";
    SUPERSEDED_BY = "superseded-by";
    SUPERSEDES = "supersedes";
    THIS_NOTE = "this-note";
    THIS_PROJECT = "this-project";
    TIMES = "times";
    TIMES_APPLIED = "times-applied";
    TURNS_UP = "turns-up";
    UNMERGED = "unmerged";
    UNTIL = "until";
    UNTRUE = "untrue";
    WITHDRAWN = "withdrawn";
    WORK_DONE = "work-done";
    WORK_LEFT = "work-left";
    WORK_OPEN = "work-open";
}

/// All that can differ between two statements about one thing, so that one search finds it.
pub static STANCE: Cue = Cue::new(concat!(
    include_str!("../../words/affirmation.txt"),
    include_str!("../../words/choice.txt"),
    include_str!("../../words/condition.txt"),
    include_str!("../../words/insistence.txt"),
    include_str!("../../words/negation.txt"),
    include_str!("../../words/work-done.txt"),
    include_str!("../../words/work-open.txt"),
));
