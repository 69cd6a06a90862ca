//! The minutes at which a `time` reaction is due.

use crate::api::{Calendar, Date, MINUTES_PER_DAY};
use crate::table::{TimeField, TimePattern};

/// A pattern after one NPC's random offsets have been added and carried.
pub(crate) struct TimeSchedule {
    calendar: Calendar,
    minute: Option<u32>,
    hour: Option<u32>,
    day: Option<u32>,
    month: Option<u32>,
    year: Option<i32>,
}

/// Used when the pattern has no year, so that 29 February is a valid date.
const LEAP_YEAR: i32 = 2000;

/// The next leap day can be eight years ahead, and the search takes two steps for each month.
const MAX_SEARCH_STEPS: usize = 256;

impl TimeSchedule {
    /// `random_value` must return the same number for the same field index on every call.
    pub fn new(pattern: &TimePattern, calendar: Calendar, random_value: impl Fn(u64) -> u64) -> Self {
        let draw = |field: Option<TimeField>, salt| {
            field.map(|field| field.value + (random_value(salt) % u64::from(field.random.max(1))) as u32)
        };
        let minute = draw(pattern.minute, 0);
        let hour = draw(pattern.hour, 1).map(|hour| hour + minute.unwrap_or(0) / 60);
        let mut schedule = Self {
            calendar,
            minute: minute.map(|minute| minute % 60),
            hour: hour.map(|hour| hour % 24),
            day: draw(pattern.day, 2).map(|day| day + hour.unwrap_or(0) / 24),
            month: draw(pattern.month, 3),
            year: draw(pattern.year, 4).map(|year| year as i32),
        };
        schedule.carry_date();
        schedule
    }

    fn carry_date(&mut self) {
        let month_count = self.calendar.get_month_count();
        if let Some(month) = self.month.filter(|&month| month > month_count) {
            self.month = Some((month - 1) % month_count + 1);
            self.year = self.year.map(|year| year + ((month - 1) / month_count) as i32);
        }
        let Some(day) = self.day.filter(|&day| day > 0) else { return };
        let Some(month) = self.month else {
            self.day = Some((day - 1) % self.calendar.get_day_count(LEAP_YEAR, 1) + 1);
            return;
        };
        if let Some(first) = self.calendar.get_day_number(self.year.unwrap_or(LEAP_YEAR), month, 1) {
            let date = self.calendar.get_date((first + i64::from(day) - 1) * MINUTES_PER_DAY);
            self.day = Some(date.day);
            self.month = Some(date.month);
            self.year = self.year.map(|_| date.year);
        }
    }

    pub fn matches(&self, date: Date) -> bool {
        matches_field(self.minute, date.minute)
            && matches_field(self.hour, date.hour)
            && self.matches_day(date)
    }

    fn matches_day(&self, date: Date) -> bool {
        matches_field(self.day, date.day)
            && matches_field(self.month, date.month)
            && matches_field(self.year, date.year)
    }

    /// The first matching minute after `minute`.
    pub fn find_next_after(&self, minute: i64) -> Option<i64> {
        let mut from = minute.checked_add(1)?;
        for _ in 0..MAX_SEARCH_STEPS {
            let date = self.calendar.get_date(from);
            let today = from.div_euclid(MINUTES_PER_DAY);
            let next_day = if self.matches_day(date) {
                if let Some(in_day) = self.find_first_in_day(date) {
                    return today.checked_mul(MINUTES_PER_DAY)?.checked_add(in_day.into());
                }
                today + 1
            } else {
                self.find_next_candidate(date, today)?
            };
            from = next_day.checked_mul(MINUTES_PER_DAY)?;
        }
        None
    }

    /// The last matching minute after `after`, up to and including `until`.
    pub fn find_last_within(&self, after: i64, until: i64) -> Option<i64> {
        let find_next = |minute| self.find_next_after(minute).filter(|&next_minute| next_minute <= until);
        let mut found = find_next(after)?;
        let mut none_after = until;
        while found < none_after {
            let middle = found + (none_after - found) / 2;
            match find_next(middle) {
                Some(later) => found = later,
                None => none_after = middle,
            }
        }
        Some(found)
    }

    fn find_first_in_day(&self, from: Date) -> Option<u32> {
        (from.hour..24).filter(|&hour| matches_field(self.hour, hour)).find_map(|hour| {
            let earliest = if hour == from.hour { from.minute } else { 0 };
            Some(self.minute.unwrap_or(earliest))
                .filter(|&minute| minute >= earliest)
                .map(|minute| hour * 60 + minute)
        })
    }

    /// A day after `today`, such that no day between them matches.
    fn find_next_candidate(&self, date: Date, today: i64) -> Option<i64> {
        if let Some(year) = self.year.filter(|&year| year != date.year) {
            return self.calendar.get_day_number(year, 1, 1).filter(|&first| first > today);
        }
        let next_month = self.calendar.get_day_count(date.year, date.month) + 1;
        let this_month = self.day.filter(|&day| day > date.day && matches_field(self.month, date.month));
        Some(today + i64::from(this_month.unwrap_or(next_month).min(next_month) - date.day))
    }
}

fn matches_field<T: PartialEq>(expected: Option<T>, value: T) -> bool {
    expected.is_none_or(|expected| expected == value)
}
