//! Passwords that stand with a user name: in a pair or a URL.

use std::ops::Range;

use super::lexicon::{ENTER, USER, first_word, words};
use super::secret::Secret;
use super::shape::{
    Shape, has_both_cases, is_hex, is_inflected, is_numbered_word, is_placeholder, is_typed,
    is_unpronounceable,
};
use super::value::{Value, after, before};

/// Database clients that take `user/password@host` as an argument.
const CLIENTS: [&str; 7] = ["sqlplus", "sqlcl", "sqlldr", "expdp", "impdp", "rman", "mysqlsh"];

fn is_a_user(word: &str) -> bool {
    USER.has(word) || is_mail_address(word)
}

/// Whether a user stands just before `at`: "kim@shop.test: ", "as kim with ".
pub fn follows_user_name(text: &str, at: usize) -> bool {
    let is_gap = |c: char| " `*\"':,|(".contains(c);
    let last: Vec<_> =
        before(text, at).rsplit(is_gap).filter(|word| !word.is_empty()).take(3).collect();
    match last[..] {
        ["with", _, "as"] => true,
        ["with" | "and" | "-" | "—", user, ..] | [user, ..] => is_a_user(user),
        [] => false,
    }
}

/// Whether the words before `at` say that what follows gives access: "signs in with ".
pub fn follows_way_in(text: &str, at: usize) -> bool {
    let mut last = before(text, at).rsplit(' ').flat_map(words);
    matches!(last.next(), Some("with" | "using")) && last.take(3).any(|word| ENTER.has(word))
}

fn is_mail_address(user: &str) -> bool {
    user.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'))
}

/// The password of `user / password` or `user:password`, where `first` is the user or the whole pair.
/// A plain word counts only if the pair `is_labelled` as a login.
pub fn pair(text: &str, first: &Value, is_labelled: bool) -> Option<Secret> {
    let whole = &text[first.range.clone()];
    let rest = after(text, first.end).trim_start_matches([' ', '*', '`']);
    let (user, password) = match whole.split_once(['/', ':']) {
        // A tuple, as in `auth=("kim", "tulip")`.
        _ if is_labelled && (whole.starts_with("(\"") || whole.starts_with("('")) => {
            let user = Value::at(text, first.range.start + 1)?;
            let comma = after(text, user.end).starts_with(',').then_some(user.end + 1)?;
            (&text[user.range], Value::at(text, comma).filter(|value| value.is_quoted)?)
        }
        Some((user, rest)) if !rest.contains('/') => {
            (user.trim_end(), Value::at(text, first.range.start + user.len() + 1)?)
        }
        Some(_) => return None,
        None => {
            let slash = first.end + after(text, first.end).len() - rest.strip_prefix('/')?.len();
            (whole, Value::at(text, slash)?)
        }
    };
    let word = &text[password.range.clone()];
    let is_user = is_a_user(user);
    let is_last = !after(text, password.end).trim_start().starts_with('/');
    let is_password = match password.shape {
        Shape::StandIn | Shape::Name => false,
        Shape::Strong => is_user || is_labelled || is_typed(word),
        Shape::Random => is_user || (is_labelled && has_both_cases(word)),
        Shape::Mixed => is_user || is_labelled,
        _ if word == user => is_labelled,
        // Two user names are a list of roles, and capitals mark the names of products.
        _ if USER.has(word) || word.starts_with(char::is_uppercase) && !is_user => false,
        _ => {
            let stands_alone =
                password.is_quoted || (password.ends_clause(text) && !is_inflected(word));
            is_labelled
                && stands_alone
                && (is_user || (word.is_ascii() && word.len() > "logout".len()))
        }
    };
    let is_name = user.len() > 1 && user.starts_with(char::is_alphanumeric) && !user.contains(' ');
    (is_password && is_name && is_last).then(|| Secret::new(password.range, "password"))
}

/// The password after the ` / ` at `slash`, if a user stands before it.
pub fn around_slash(text: &str, slash: Range<usize>) -> Option<Secret> {
    let lead = before(text, slash.start).trim_end_matches(['`', '*']);
    let user = lead.rsplit([' ', '`', '*', '(', '：']).next()?;
    let is_user = is_a_user(user);
    if !is_user
        && !after(text, slash.end)
            .split(' ')
            .next()?
            .contains(['!', '#', '@', '$', '%', '&', '*', '^'])
    {
        return None;
    }
    let password = Value::at(text, slash.end)?;
    let word = &text[password.range.clone()];
    let is_mixed = has_both_cases(word) || is_numbered_word(word) || is_unpronounceable(word);
    match password.shape {
        Shape::Strong if is_user || is_typed(word) => Some(Secret::new(password.range, "password")),
        Shape::Mixed | Shape::Random if is_user && (is_mixed || is_mail_address(user)) => {
            Some(Secret::new(password.range, "password"))
        }
        Shape::StandIn | Shape::Name => None,
        _ => is_mail_address(user).then(|| Secret::possible(password.range)),
    }
}

/// The password of `user:password@host` or `user/password@host` with no scheme, as databases take it.
pub fn before_host(text: &str, at: usize) -> Option<Secret> {
    let mut arguments = before(text, at).rsplit([' ', '`', '"', '\'', '=']);
    let login = arguments.next()?;
    let (user, password) =
        login.split_once([':', '/']).filter(|(_, rest)| !rest.contains([':', '/']))?;
    let is_name =
        !user.is_empty() && user.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    // A package or an image has its version or digest after the sign.
    let host = after(text, at + 1).trim_start_matches("//");
    let is_host = host.starts_with(char::is_alphabetic)
        && !["v", "sha", "latest", "main"].contains(&first_word(host));
    let shape = Shape::of(password);
    let is_password = is_numbered_word(password) || shape == Shape::Strong;
    let is_given = shape > Shape::Name && arguments.take(4).any(|word| CLIENTS.contains(&word));
    // In `mailto:kim88@shop.test` the second part is a mailbox.
    let is_mailbox =
        login[user.len()..].starts_with(':') && shape < Shape::Strong && !host.starts_with("tcp(");
    (is_name && (is_given || (is_host && is_password && !is_mailbox)))
        .then(|| Secret::new(at - password.len()..at, "password"))
}

/// `user:password@host` or `token@host`, where `start` follows a URL's scheme.
pub fn in_url(text: &str, start: usize) -> Option<Secret> {
    let url = after(text, start).split([' ', '"', '`']).next()?;
    // A password may have an `@` or a `/`, and the path may have an `@`.
    let first = url.find('@')?;
    let (login, host) =
        url[..url[first..].find('/').map_or(url.len(), |at| first + at)].rsplit_once('@')?;
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let is_port = password.split_once('/').is_some_and(|(port, _)| port.parse::<u16>().is_ok());
    if user.contains(['/', '?']) || is_port {
        return None;
    }
    // Error trackers put a public id of 32 hex digits where the user goes.
    let is_token = Shape::of(user) == Shape::Random && !(user.len() == 32 && is_hex(user));
    let shape = Shape::of(password);
    if is_token && shape != Shape::Random {
        return Some(Secret::new(start..start + login.len(), "token in a URL"));
    }
    // A word as the password of a service on this machine is a development default.
    let is_local = host.starts_with("127.") || host.starts_with("localhost");
    let range = start + user.len() + 1..start + login.len();
    match shape {
        Shape::StandIn if !password.contains('/') || is_placeholder(password) => None,
        Shape::Name | Shape::Word | Shape::Phrase if password == user => None,
        Shape::Name | Shape::Word | Shape::Phrase if is_local => Some(Secret::possible(range)),
        _ => Some(Secret::new(range, "password in a URL")),
    }
}
