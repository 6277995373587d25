//! Passwords that a command is given with no label.

use std::ops::Range;

use super::lexicon::words;
use super::secret::Secret;
use super::shape::Shape;
use super::value::{Value, before};

/// The parts of a command line that lead to a password, in lower case.
pub const MARKS: [&str; 10] = [
    " -a ",
    " -p",
    " -u",
    " -w ",
    " --user",
    "sudo -s",
    "chpasswd",
    "requirepass",
    "htpasswd -",
    "ctl add_user",
];

/// Programs, and the option with which each takes a password.
const OPTIONS: [(&str, &str); 12] = [
    ("mysql", "-p"),
    ("mariadb", "-p"),
    ("mongo", "-p"),
    ("sshpass", "-p"),
    ("login", "-p"),
    ("7z", "-p"),
    ("sqlcmd", "-P"),
    ("zip", "-P"),
    ("mosquitto", "-P"),
    ("ipmitool", "-P"),
    ("redis-cli", "-a"),
    ("ldap", "-w"),
];

/// The password that `mark`, which is one of [`MARKS`], leads to.
pub fn password(text: &str, mark: Range<usize>) -> Option<Secret> {
    let next = |value: Value| Value::at(text, value.end);
    let value = match &text[mark.clone()] {
        "sudo -S" => echoed(text, mark.start),
        "chpasswd" => after_user(text, echoed(text, mark.start)?),
        "requirepass" => Value::at(text, mark.end).filter(|value| value.ends_clause(text)),
        "ctl add_user" => next(Value::at(text, mark.end)?),
        "htpasswd -" => {
            // With -b the password follows the user, and the user follows a file unless there is -n.
            let flags = Value::at(text, mark.end)?;
            let has = |flag| text[flags.range.clone()].contains(flag);
            let (takes_password, steps) = (has('b'), if has('n') { 2 } else { 3 });
            (0..steps).try_fold(flags, |value, _| next(value)).filter(|_| takes_password)
        }
        option => of_option(text, mark.start, option.trim()),
    }?;
    (value.shape > Shape::Name).then(|| Secret::new(value.range, "password"))
}

/// What an `echo` before `at` prints.
fn echoed(text: &str, at: usize) -> Option<Value> {
    let lead = before(text, at);
    Value::at(text, at - lead.len() + lead.rfind("echo ")? + "echo ".len())
}

/// The second half of `user:password`.
fn after_user(text: &str, Value { range, .. }: Value) -> Option<Value> {
    Some(Value::of(text, range.start + text[range.clone()].find([':', '%', ','])? + 1..range.end))
}

/// The value of the short `option` after the space at `at`, if its program takes a password so.
fn of_option(text: &str, at: usize, option: &str) -> Option<Value> {
    let command = before(text, at).rsplit([';', '|', '&', '`']).next()?;
    let end = at + " ".len() + option.len();
    if matches!(option, "-u" | "-U" | "--user") {
        // Other programs take a group after the user.
        let is_client = words(command).any(|word| matches!(word, "curl" | "smbclient" | "lftp"));
        let login = Value::at(text, end + usize::from(text[end..].starts_with('=')))?;
        return after_user(text, login).filter(|value| is_client || value.shape >= Shape::Strong);
    }
    let runs = |program: &str| {
        command.split(' ').any(|word| word.contains(program) && !word.contains(':'))
    };
    let (program, _) =
        OPTIONS.into_iter().find(|(program, own)| *own == option && runs(program))?;
    // After a space, MySQL's clients take the name of a database.
    let wants_space = !["mysql", "mariadb", "7z"].contains(&program);
    // A later -p is that of the command that sshpass runs, and Docker's is a port.
    let is_of_another =
        wants_space && [" -p ", "docker run", "compose"].iter().any(|mark| command.contains(mark));
    Value::at(text, end).filter(|_| text[end..].starts_with(' ') == wants_space && !is_of_another)
}
