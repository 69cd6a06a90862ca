//! The game's calendar.

use std::fmt;
use std::time::Duration;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use crate::table::Time;

pub(crate) const MINUTES_PER_DAY: i64 = 24 * 60;

/// The division of days into months and years.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Calendar {
    /// Ten months of 32 days.
    TenMonths,
    /// The Gregorian calendar, with leap years.
    Gregorian,
}

/// A game date and time, with a resolution of one minute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// The year.
    pub year: i32,
    /// From 1.
    pub month: u32,
    /// From 1.
    pub day: u32,
    /// From 0 to 23.
    pub hour: u32,
    /// From 0 to 59.
    pub minute: u32,
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02} {:02}:{:02}", self.year, self.month, self.day, self.hour, self.minute)
    }
}

impl Calendar {
    pub(crate) fn get_month_count(self) -> u32 {
        match self {
            Self::TenMonths => 10,
            Self::Gregorian => 12,
        }
    }

    pub(crate) fn get_day_count(self, year: i32, month: u32) -> u32 {
        match self {
            Self::TenMonths => 32,
            Self::Gregorian => NaiveDate::from_ymd_opt(year, month, 1)
                .map_or(31, |first_day| first_day.num_days_in_month().into()),
        }
    }

    /// Returns the number of days since the start of year 1, or `None` if the date is invalid.
    pub(crate) fn get_day_number(self, year: i32, month: u32, day: u32) -> Option<i64> {
        match self {
            Self::TenMonths => ((1..=10).contains(&month) && (1..=32).contains(&day))
                .then(|| (i64::from(year) - 1) * 320 + i64::from((month - 1) * 32 + day - 1)),
            Self::Gregorian => {
                NaiveDate::from_ymd_opt(year, month, day).map(|date| i64::from(date.num_days_from_ce()) - 1)
            }
        }
    }

    pub(crate) fn get_date(self, minute_number: i64) -> Date {
        let days = minute_number.div_euclid(MINUTES_PER_DAY);
        let minutes = minute_number.rem_euclid(MINUTES_PER_DAY);
        let (year, month, day) = match self {
            Self::TenMonths => {
                let day_of_year = days.rem_euclid(320) as u32;
                let year = i32::try_from(days.div_euclid(320) + 1).unwrap_or(i32::MAX);
                (year, day_of_year / 32 + 1, day_of_year % 32 + 1)
            }
            Self::Gregorian => {
                let date = i32::try_from(days + 1).ok().and_then(NaiveDate::from_num_days_from_ce_opt);
                let date = date.unwrap_or(NaiveDate::MAX);
                (date.year(), date.month(), date.day())
            }
        };
        Date { year, month, day, hour: minutes as u32 / 60, minute: minutes as u32 % 60 }
    }
}

/// The game clock, for [`Interpreter::set_clock`](crate::Interpreter::set_clock).
///
/// The default is midnight of day 1 of year 1 in [`Calendar::TenMonths`], with minutes of 10 s.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Clock {
    pub(crate) calendar: Calendar,
    pub(crate) minute_length: Time,
    first_minute: i64,
    /// The interpreter time at which `first_minute` began.
    pub(crate) set_at: Time,
}

impl Default for Clock {
    fn default() -> Self {
        let minute_length = Time::from_millis(10_000);
        Self { calendar: Calendar::TenMonths, minute_length, first_minute: 0, set_at: Time::ZERO }
    }
}

impl Clock {
    /// Creates a clock at the start of the minute `date`. Returns `None` if `date` is invalid in `calendar`.
    pub fn new(calendar: Calendar, date: Date) -> Option<Self> {
        let day = calendar.get_day_number(date.year, date.month, date.day)?;
        (date.hour < 24 && date.minute < 60).then(|| Self {
            calendar,
            first_minute: day * MINUTES_PER_DAY + i64::from(date.hour * 60 + date.minute),
            ..Self::default()
        })
    }

    /// Sets the duration of a game minute. `length` is clamped to at least one millisecond.
    pub fn minute_length(self, length: Duration) -> Self {
        Self { minute_length: Time::from(length).max(Time::MIN_DURATION), ..self }
    }

    pub(crate) fn get_minute_at(&self, time: Time) -> i64 {
        self.first_minute.saturating_add((time - self.set_at).0.div_euclid(self.minute_length.0))
    }

    pub(crate) fn get_date_at(&self, time: Time) -> Date {
        self.calendar.get_date(self.get_minute_at(time))
    }

    pub(crate) fn get_minute_start(&self, minute: i64) -> Time {
        self.set_at + Time(minute.saturating_sub(self.first_minute).saturating_mul(self.minute_length.0))
    }
}
