//! What the runs add up to, and how that is put into words.

use super::Spread;
use super::trial::Trial;

/// Only whole counts are kept, so runs add up to the same in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    runs: u32,
    lost: u32,
    ran_out: u32,
    days: Spread,
    encounters: Spread,
    rations: Spread,
    exhaustion: Spread,
    deaths: Spread,
}

impl Forecast {
    pub(super) fn record(&mut self, trial: &Trial) {
        self.runs += 1;
        self.lost += u32::from(trial.was_lost);
        self.ran_out += u32::from(trial.tally.meals_missed > 0);
        self.exhaustion.add(trial.exhaustion.into(), 1);
        self.deaths.add(trial.deaths, 1);
        if let Some(days) = trial.days {
            self.days.add(days, 1);
            self.encounters.add(trial.tally.encounters, 1);
            self.rations.add(trial.tally.meals, 1);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.runs += other.runs;
        self.lost += other.lost;
        self.ran_out += other.ran_out;
        self.days.merge(&other.days);
        self.encounters.merge(&other.encounters);
        self.rations.merge(&other.rations);
        self.exhaustion.merge(&other.exhaustion);
        self.deaths.merge(&other.deaths);
    }

    pub const fn runs(&self) -> u32 {
        self.runs
    }

    /// Runs in which the party died, was cut off or gave up.
    pub fn never_arrived(&self) -> u32 {
        self.runs - self.days.runs()
    }

    /// Of the runs that arrive; arriving today is 1.
    pub const fn days(&self) -> &Spread {
        &self.days
    }

    /// The days within which `percent` in a hundred of all runs arrive; None if fewer ever do.
    pub fn days_percentile(&self, percent: u8) -> Option<u32> {
        self.days.percentile_among(percent, self.runs)
    }

    /// Of the runs that arrive.
    pub const fn encounters(&self) -> &Spread {
        &self.encounters
    }

    /// Rations needed, whether or not the party has them, in the runs that arrive.
    pub const fn rations(&self) -> &Spread {
        &self.rations
    }

    /// The highest level that a failed check took anyone to; 0 in a run where none did.
    pub const fn exhaustion(&self) -> &Spread {
        &self.exhaustion
    }

    pub const fn deaths(&self) -> &Spread {
        &self.deaths
    }

    /// The share of runs that were ever lost.
    pub fn lost(&self) -> f64 {
        self.share(self.lost)
    }

    /// The share of runs in which someone went without a ration.
    pub fn ran_out(&self) -> f64 {
        self.share(self.ran_out)
    }

    /// Some of the runs as a share of all, from 0 to 1.
    pub fn share(&self, runs: u32) -> f64 {
        f64::from(runs) / f64::from(self.runs.max(1))
    }

    /// `37%`. Rounding never makes a chance look certain or impossible.
    pub fn percent(&self, runs: u32) -> String {
        match (self.share(runs) * 100.0).round() as u8 {
            0 if runs > 0 => "<1%".to_owned(),
            100 if runs < self.runs => ">99%".to_owned(),
            percent => format!("{percent}%"),
        }
    }

    /// Labels and values. The labels are always the same, so that two forecasts line up side by side.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let or_dash = |words: Option<String>| words.unwrap_or_else(|| "-".to_owned());
        let mean = |spread: &Spread| or_dash(spread.mean().map(|mean| format!("{mean:.1} on average")));
        let within = |percent| self.days_percentile(percent).map_or("never".to_owned(), |days| days.to_string());
        let exhaustion = match (self.percent(self.exhaustion.runs_above_zero()), self.exhaustion.most()) {
            (chance, Some(level @ 1..)) => format!("{chance}, level {level} at worst"),
            (chance, _) => chance,
        };
        let rations = self.rations.mean().zip(self.rations.percentile(90));
        vec![
            ("Days", mean(&self.days)),
            ("10%, 50%, 90%", [10, 50, 90].map(within).join(", ")),
            ("Never arrive", self.percent(self.never_arrived())),
            ("Get lost", self.percent(self.lost)),
            ("Encounters", mean(&self.encounters)),
            ("Rations", or_dash(rations.map(|(mean, most)| format!("{mean:.1}; {most} covers 90%")))),
            ("Food runs out", self.percent(self.ran_out)),
            ("Exhaustion", exhaustion),
            ("A death", self.percent(self.deaths.runs_above_zero())),
        ]
    }
}
