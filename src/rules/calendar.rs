//! Months, weekdays, and the date of a day of play.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{is_default, same, unknown};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Calendar {
    pub weekdays: Vec<String>,
    /// The weekday on which items recharge under excursion resting; without one, the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holy_day: Option<String>,
    pub months: Vec<Month>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Month {
    pub name: String,
    pub days: u16,
    /// The name of its weather table; without one, no weather is rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weather: Option<String>,
}

/// How far the GM has moved the calendar against the count of days played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Shift {
    pub days: i32,
    pub weekdays: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date<'a> {
    pub day: u16,
    pub month: &'a Month,
    pub weekday: &'a str,
    /// The weekday's position in the week, from 0.
    pub column: usize,
}

impl fmt::Display for Date<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.weekday, self.day, self.month.name)
    }
}

impl Calendar {
    fn year_length(&self) -> i64 {
        self.months.iter().map(|month| i64::from(month.days)).sum()
    }

    fn day_of_year(&self, day: i64, shift: Shift) -> i64 {
        (day - 1 + i64::from(shift.days)).rem_euclid(self.year_length())
    }

    /// The date of a day of play, counted from 1.
    pub fn date(&self, day: i64, shift: Shift) -> Date<'_> {
        let (mut left, mut month) = (self.day_of_year(day, shift), 0);
        while left >= i64::from(self.months[month].days) {
            left -= i64::from(self.months[month].days);
            month += 1;
        }
        let column = (day - 1 + i64::from(shift.weekdays)).rem_euclid(self.weekdays.len() as i64) as usize;
        Date { day: left as u16 + 1, month: &self.months[month], weekday: &self.weekdays[column], column }
    }

    pub fn is_holy(&self, date: Date) -> bool {
        self.holy_day.as_ref().map_or(date.column == 0, |holy| holy == date.weekday)
    }

    pub fn find_month(&self, name: &str) -> Result<usize, String> {
        let names = || self.months.iter().map(|month| &month.name);
        names().position(|month| same(month, name)).ok_or_else(|| unknown("month", name, names()))
    }

    /// How many days there are from the day of play `today` to the next such date; 0 if it is today.
    pub fn days_until(&self, today: u32, shift: Shift, day: u16, month: &str) -> Result<u32, String> {
        let at = self.find_month(month)?;
        let Month { name, days, .. } = &self.months[at];
        if !(1..=*days).contains(&day) {
            return Err(format!("{name} has days 1 to {days}, so there is no day {day}."));
        }
        let wanted = self.months[..at].iter().map(|month| i64::from(month.days)).sum::<i64>() + i64::from(day) - 1;
        Ok((wanted - self.day_of_year(today.into(), shift)).rem_euclid(self.year_length()) as u32)
    }

    /// The shift that makes `today` the given date.
    pub fn shift_to(&self, today: u32, shift: Shift, day: u16, month: &str) -> Result<Shift, String> {
        let days = i64::from(shift.days) + i64::from(self.days_until(today, shift, day, month)?);
        Ok(Shift { days: days.rem_euclid(self.year_length()) as i32, ..shift })
    }

    /// The shift that makes `today` the given weekday.
    pub fn shift_to_weekday(&self, today: u32, shift: Shift, weekday: &str) -> Result<Shift, String> {
        let wanted = self.weekdays.iter().position(|name| same(name, weekday));
        let wanted = wanted.ok_or_else(|| unknown("weekday", weekday, &self.weekdays))? as i64;
        Ok(Shift { weekdays: (wanted + 1 - i64::from(today)).rem_euclid(self.weekdays.len() as i64) as i32, ..shift })
    }
}
