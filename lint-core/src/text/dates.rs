//! Dates as people write them.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

/// Why text is not a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateError {
    /// Day and month could be either way round, as in `01/12/2026`.
    Ambiguous,
    /// It is not a date at all.
    Unreadable,
}

impl std::fmt::Display for DateError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Ambiguous => {
                "is ambiguous, as day and month could be either way round; write YYYY-MM-DD"
            }
            Self::Unreadable => "is not a date; write YYYY-MM-DD",
        })
    }
}

impl std::error::Error for DateError {}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The dates in `text` that are written year first.
pub fn dates_in(text: &str) -> impl Iterator<Item = &str> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"20[0-9]{2}[-_/.][01]?[0-9][-_/.][0-3]?[0-9]").expect("a valid pattern")
    });
    DATE.find_iter(text).map(|date| date.as_str())
}

/// Reads `2026-12-01`, `2026/12/01`, `1 December 2026`, `Dec 1, 2026`, `25.12.2026` and the like.
/// A time may follow.
pub fn parse(text: &str) -> Result<Date, DateError> {
    let mut parts =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let (Some(a), Some(b), Some(c)) = (parts.next(), parts.next(), parts.next()) else {
        return text.trim().parse().map_err(|_| DateError::Unreadable);
    };
    let date = |year: &str, month: Option<i8>, day: &str| {
        let year = number::<i16>(year).filter(|year| (1000..=9999).contains(year))?;
        Date::new(year, month?, number(day)?).ok()
    };
    let month = |part: &str| number(part).or_else(|| month_named(part));
    match (date(a, month(b), c), date(c, month(b), a), date(c, month(a), b)) {
        (None, Some(one), Some(other)) if one != other => Err(DateError::Ambiguous),
        (iso, day_first, month_first) => {
            iso.or(day_first).or(month_first).ok_or(DateError::Unreadable)
        }
    }
}

/// The digits of `1st`, or of the `01T09` in a timestamp.
fn number<T: std::str::FromStr>(part: &str) -> Option<T> {
    let (digits, rest) =
        part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()));
    let is_number = matches!(rest, "" | "st" | "nd" | "rd" | "th") || rest.starts_with('T');
    digits.parse().ok().filter(|_| is_number)
}

fn month_named(part: &str) -> Option<i8> {
    let is_named =
        |name: &str| name.get(..part.len()).is_some_and(|start| start.eq_ignore_ascii_case(part));
    (1..).zip(MONTHS).find(|(_, name)| part.len() >= 3 && is_named(name)).map(|(month, _)| month)
}

/// The local date. It is found on first use, as looking up the time zone takes longer than linting
/// a small store.
pub fn today() -> Date {
    static TODAY: LazyLock<Date> = LazyLock::new(|| jiff::ZonedDateTime::now().date());
    *TODAY
}

/// The days from `from` to `to`; negative if `to` is earlier.
pub fn days_between(from: Date, to: Date) -> i64 {
    to.duration_since(from).as_hours() / 24
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_common_spelling() {
        let spellings = [
            "2026-12-21",
            "2026/12/21",
            "2026.12.21",
            "20261221",
            "2026-12-21T09:00:00.000Z",
            "2026-12-21 09:00",
            "21 December 2026",
            "21-Dec-2026",
            "December 21st, 2026",
            "21.12.2026",
            "12/21/2026",
            "2026年12月21日",
        ];
        for spelling in spellings {
            assert_eq!(parse(spelling), Ok(jiff::civil::date(2026, 12, 21)), "{spelling}");
        }
    }

    #[test]
    fn never_guesses() {
        assert_eq!(parse("01/12/2026"), Err(DateError::Ambiguous));
        for text in ["soon", "2026-13-01", "2026-02-30", "1.2.3", "21/12/26", ""] {
            assert_eq!(parse(text), Err(DateError::Unreadable), "{text}");
        }
    }
}
