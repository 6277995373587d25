//! Credentials that their form gives away: vendors' tokens and private keys.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::judge::is_said_to_be_other;
use super::lexicon::{IDENTIFIER, PUBLIC, words};
use super::secret::Secret;
use super::shape::{Shape, changes, has_both_cases, is_example, is_public, is_token_byte};
use super::value::{after, before};

/// The fewest bytes of a token, with its prefix.
const SHORTEST: usize = 20;
/// Shorter random strings with no label are mostly ids.
const SHORTEST_UNLABELLED: usize = 32;
/// A token has at least this many digits and capitals, which few paths and names do.
const DIGITS_AND_CAPITALS: usize = 6;
/// The most bytes of a run in which a prefix is looked for, and of a token that is judged.
const JUDGED: usize = 512;

/// A line of `data/vendors.txt`.
struct Vendor {
    prefix: &'static str,
    /// Whether the token starts before the prefix.
    is_infix: bool,
    alphabet: fn(u8) -> bool,
    least: usize,
    what: &'static str,
}

/// By the first byte of their prefix.
static VENDORS: LazyLock<FxHashMap<u8, Vec<Vendor>>> = LazyLock::new(|| {
    let lines = include_str!("data/vendors.txt").lines().filter(|line| !line.starts_with('#'));
    let mut vendors: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for vendor in lines.map(|line| Vendor::parse(line).expect("the table is well formed")) {
        vendors.entry(vendor.prefix.as_bytes()[0]).or_default().push(vendor);
    }
    vendors
});

impl Vendor {
    fn parse(line: &'static str) -> Option<Self> {
        let (prefix, rest) = line.split_once(' ')?;
        let (alphabet, rest) = rest.trim_ascii_start().split_once(' ')?;
        let (least, what) = rest.trim_ascii_start().split_once(' ')?;
        let alphabet: fn(u8) -> bool = match alphabet {
            "hex" => |byte| byte.is_ascii_hexdigit(),
            "upper" => |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'-',
            "alnum" => |byte| byte.is_ascii_alphanumeric(),
            "url" => |byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_',
            "any" => is_token_byte,
            _ => return None,
        };
        let (is_infix, prefix) = (prefix.starts_with('*'), prefix.trim_start_matches('*'));
        Some(Self {
            prefix,
            is_infix,
            alphabet,
            least: least.parse().ok()?,
            what: what.trim_ascii_start(),
        })
    }

    /// The token in `run` whose prefix is at `at`.
    fn token(&self, run: &str, at: usize) -> Option<Range<usize>> {
        let rest = run[at..].strip_prefix(self.prefix)?;
        let length = rest.bytes().take_while(|byte| (self.alphabet)(*byte)).count();
        let body = rest[..length].trim_end_matches('.');
        let head = run[..at]
            .bytes()
            .rev()
            .take_while(|byte| self.is_infix && (self.alphabet)(*byte) && *byte != b'=');
        let token = at - head.count()..at + self.prefix.len() + body.len();
        let judged = if self.is_infix { &run[token.clone()] } else { body };
        let judged = &judged[..judged.len().min(JUDGED)];
        let is_whole = !rest[length..].starts_with(|c: char| c.is_ascii_alphanumeric());
        // Names and paths fit the alphabets that have punctuation.
        let is_issued = || match judged.contains(['-', '_', '.', '/']) || self.prefix.len() < 4 {
            true => changes(judged) >= (judged.len() / 8).clamp(3, 12),
            false => true,
        };
        (body.len() >= self.least
            && (!self.is_infix || token.len() >= SHORTEST_UNLABELLED)
            && is_whole
            && is_issued()
            && is_varied(judged)
            && !is_example(judged))
        .then_some(token)
    }
}

fn is_varied(value: &str) -> bool {
    (b'+'..=b'z').filter(|byte| value.as_bytes().contains(byte)).nth(7).is_some()
}

/// The runs of a token's characters that are long enough to be one. A window that holds any other
/// character is passed over, so most of the text is never read.
fn long_runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let is_gap = |byte: &u8| !is_token_byte(*byte) && *byte != b':';
    let mut start = 0;
    std::iter::from_fn(move || {
        while let Some(gap) = text.get(start..start + SHORTEST)?.iter().rposition(is_gap) {
            start += gap + 1;
        }
        let rest = &text[start + SHORTEST..];
        let run = start..start + SHORTEST + rest.iter().position(is_gap).unwrap_or(rest.len());
        start = run.end;
        Some(run)
    })
}

/// Adds the vendors' tokens in `text`, and masks other long random strings.
pub fn find(text: &str, found: &mut Vec<Secret>) {
    for range in long_runs(text.as_bytes()) {
        let run = &text[range.clone()];
        let telling = run.bytes().filter(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
        if telling.count() < DIGITS_AND_CAPITALS {
            continue;
        }
        let (bytes, mut done) = (run.as_bytes(), 0);
        for at in 0..run.len().min(JUDGED) {
            let starts_word =
                at == 0 || !bytes[at - 1].is_ascii_alphanumeric() || run[..at].ends_with("bot");
            let may_be_infix = !bytes[at].is_ascii_alphanumeric() || bytes[at] == b'Q';
            if at < done || !(starts_word || may_be_infix) {
                continue;
            }
            let mut vendors = VENDORS
                .get(&bytes[at])
                .into_iter()
                .flatten()
                .filter(|vendor| starts_word || vendor.is_infix);
            let token = vendors.find_map(|vendor| Some((vendor.token(run, at)?, vendor.what)));
            if let Some((token, what)) =
                token.or_else(|| Some((web_token(run, at)?, "JSON web token")))
            {
                done = token.end;
                found.push(Secret::new(range.start + token.start..range.start + token.end, what));
            }
        }
        if done == 0 {
            found.extend(unlabelled(text, range));
        }
    }
}

/// A header, claims and a signature.
fn web_token(run: &str, at: usize) -> Option<Range<usize>> {
    let token = run[at..].strip_prefix("eyJ")?.split([':', '/', '=']).next()?.trim_end_matches('.');
    let mut parts = token.split('.').skip(1);
    let (claims, signature) = (parts.next()?, parts.next()?);
    (claims.starts_with("eyJ") && signature.len() >= 16 && !is_example(signature))
        .then(|| at..at + "eyJ".len() + token.len())
}

/// A long random string of both cases, unless it is in a URL or a path, where ids look the same.
/// As the value of an environment variable, or with a short prefix as vendors give, it is a credential.
fn unlabelled(text: &str, run: Range<usize>) -> Option<Secret> {
    let whole = text[run.clone()].trim_end_matches(['.', ':']);
    let value = &whole[whole.trim_end_matches('=').rfind(['=', ':']).map_or(0, |at| at + 1)..];
    let range = run.start + whole.len() - value.len()..run.start + whole.len();
    let is_path = whole.contains('/') && whole.contains(['.', ':']);
    let is_random = value.len() >= SHORTEST_UNLABELLED
        && changes(value) * 4 >= value.len()
        && has_both_cases(value)
        && Shape::of(value) == Shape::Random;
    if is_path || !is_random || is_public(value) {
        return None;
    }
    let is_decoration = |c: char| " `\"'*".contains(c);
    let lead = before(text, range.start).trim_end_matches(is_decoration);
    let name = lead
        .strip_suffix('=')
        .and_then(|name| name.trim_end_matches(is_decoration).rsplit(is_decoration).next());
    let is_setting = name.is_some_and(|name| {
        name.contains('_')
            && !has_both_cases(name)
            && !words(name).any(|word| PUBLIC.has(word) || IDENTIFIER.has(word))
    });
    let has_prefix = value.split_once('_').is_some_and(|(prefix, rest)| {
        (2..=6).contains(&prefix.len())
            && !prefix.contains(char::is_uppercase)
            && rest.len() >= SHORTEST_UNLABELLED
            && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
    });
    Some(if is_setting || (has_prefix && !is_said_to_be_other(text, range.start)) {
        Secret::new(range, "key or token")
    } else {
        Secret::possible(range)
    })
}

/// The private key under the header whose `-----BEGIN` ends at `at`.
pub fn private_key(text: &str, at: usize) -> Option<Secret> {
    let (name, _) =
        after(text, at).split_once("-----").filter(|(name, _)| name.contains("PRIVATE KEY"))?;
    let start = at + name.len() + "-----".len();
    let body = &text[start..];
    let end = start + body.find("-----").or_else(|| body.find("\n\n")).unwrap_or(body.len());
    let has_key = text[start..end]
        .split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c))
        .any(|run| run.len() >= 40 && is_varied(run));
    has_key.then(|| Secret::new(crate::text::trim(text, start..end), "private key"))
}
