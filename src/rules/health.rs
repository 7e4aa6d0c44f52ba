//! Hit points, exhaustion, death and permanent injuries. Characters are given by their position in the party.

use super::book::Injury;
use super::character::Character;
use super::event::{Kind, Tone};
use super::stores::Supply;
use super::world::{ExhaustionScale, InjurySetting};
use super::{Done, Turn};
use crate::amount::Amount;
use crate::text::{count, find_by_name, quoted, same};

impl<'a> Turn<'a> {
    pub fn find_character(&self, name: &str) -> Result<usize, String> {
        find_by_name("character", name, self.play.party.iter().map(|character| character.name.as_str()))
    }

    pub fn require_living(&mut self, at: usize) -> Done {
        let Character { name, dead, .. } = &self.play.party[at];
        let reason = format!("{name} is dead.");
        self.rule(!dead, || reason)
    }

    /// Refuses for one who is dead, away or unconscious.
    pub fn require_able(&mut self, at: usize) -> Done {
        self.require_living(at)?;
        let character = &self.play.party[at];
        let reason = format!("{} is {}.", character.name, if character.away { "away" } else { "unconscious" });
        self.rule(character.dead || character.can_act(), || reason)
    }

    pub fn injuries_of<'c>(&self, character: &'c Character) -> impl Iterator<Item = &'a Injury> + use<'a, 'c> {
        let all = &self.customs().injuries;
        character.injuries.iter().filter_map(move |name| all.iter().find(|injury| injury.name == *name))
    }

    /// The maximum as it stands, lowered by draining or by 2014 exhaustion.
    pub fn max_hp(&self, character: &Character) -> Option<u16> {
        let halved = self.world.settings.exhaustion == ExhaustionScale::Old
            && character.exhaustion >= self.customs().exhaustion.scale_2014.half_hp;
        character.max_hp.map(|most| most.saturating_sub(character.drained) >> u8::from(halved))
    }

    /// Speed lost to exhaustion and injury, in words. It is shown, and changes no travel time.
    pub fn speed_lost(&self, character: &Character) -> Option<String> {
        let rules = &self.customs().exhaustion;
        let injured: u32 = self.injuries_of(character).map(|injury| u32::from(injury.speed)).sum();
        let feet = |feet: u32| (feet > 0).then(|| format!("speed -{feet} ft"));
        match self.world.settings.exhaustion {
            ExhaustionScale::Current => feet(injured + u32::from(character.exhaustion) * u32::from(rules.speed)),
            ExhaustionScale::Old if character.exhaustion >= rules.scale_2014.no_speed => Some("speed 0".to_owned()),
            ExhaustionScale::Old if character.exhaustion >= rules.scale_2014.half_speed => {
                Some(feet(injured).map_or("speed halved".to_owned(), |feet| format!("{feet}, halved")))
            }
            ExhaustionScale::Old => feet(injured),
        }
    }

    /// The last level kills, and a correction back from it revives.
    pub fn set_exhaustion(&mut self, at: usize, level: u8) {
        let (death, character) = (self.customs().exhaustion.death, &mut self.play.party[at]);
        character.dead &= character.exhaustion < death || level >= death;
        character.exhaustion = level.min(death);
        if level >= death {
            self.kill(at);
        }
        self.heal(at, 0);
    }

    pub fn kill(&mut self, at: usize) {
        if std::mem::replace(&mut self.play.party[at].dead, true) {
            return;
        }
        self.excuse(at);
        self.log(Kind::News, |turn, line| {
            let character = &turn.play.party[at];
            let line = line.toned_both(Tone::Bad, format_args!("{} dies.", character.name));
            if turn.may_be_spared(character) {
                line.gm(format_args!(" `injure {}` gives a permanent injury instead.", quoted(&character.name)))
            } else {
                line
            }
        });
    }

    /// Drops the checks that wait for someone who can no longer roll.
    pub fn excuse(&mut self, at: usize) {
        let id = self.play.party[at].id;
        self.play.pending.retain(|check| check.who != Some(id));
    }

    /// Whether an injury is on offer in place of this character's death.
    pub fn may_be_spared(&self, character: &Character) -> bool {
        let level = character.level.or(character.hit_dice.map(|dice| dice.count));
        match self.world.settings.injuries {
            InjurySetting::Always => true,
            InjurySetting::LowLevels => level.is_none_or(|level| level <= self.customs().characters.low_level),
            InjurySetting::Never => false,
        }
    }

    /// Gives an injury by name or number, or rolls one that they do not have. The dead live on with it.
    pub fn injure(&mut self, at: usize, choice: Option<&str>) -> Done {
        let (all, character) = (&self.customs().injuries, self.play.party[at].clone());
        let name = &character.name;
        let spared = !character.dead || self.may_be_spared(&character);
        self.rule(spared, || format!("This campaign's injury setting does not spare {name}."))?;
        let which = match choice.map(|choice| (choice, choice.parse::<usize>())) {
            Some((_, Ok(number))) if (1..=all.len()).contains(&number) => number - 1,
            Some((choice, _)) => find_by_name("injury", choice, all.iter().map(|injury| injury.name.as_str()))?,
            None => {
                let new: Vec<usize> =
                    (0..all.len()).filter(|&which| !character.injuries.contains(&all[which].name)).collect();
                *self.play.dice.pick(&new).ok_or_else(|| format!("{name} has every injury there is."))?
            }
        };
        let injury = &all[which];
        if character.injuries.contains(&injury.name) {
            return Err(format!("{name} already has {}.", injury.name).into());
        }
        let (death, living) = (self.customs().exhaustion.death, &mut self.play.party[at]);
        living.injuries.push(injury.name.clone());
        if character.dead {
            (living.dead, living.exhaustion) = (false, living.exhaustion.min(death - 1));
            living.hp = living.hp.map(|hp| hp.max(1));
        }
        self.log(Kind::News, |_, line| {
            let line = line.both(format_args!("{name} {} ", if character.dead { "lives, with" } else { "suffers" }));
            let line = line.toned_both(Tone::Bad, &injury.name);
            let line = if choice.is_none() {
                line.toned(Tone::Faint, format_args!(" (d{} {})", all.len(), which + 1))
            } else {
                line
            };
            line.both(format_args!(": {}.", injury.effect))
        });
        Ok(())
    }

    /// Raises hit points, or brings them down to a lowered maximum.
    pub fn heal(&mut self, at: usize, points: i64) {
        let most = self.max_hp(&self.play.party[at]).unwrap_or(u16::MAX);
        let hp = &mut self.play.party[at].hp;
        *hp = hp.map(|hp| (i64::from(hp) + points).clamp(0, most.into()) as u16);
    }

    /// `, now 7/20`, or nothing where hit points are not kept.
    pub fn hp_phrase(&self, at: usize) -> String {
        let character = &self.play.party[at];
        match (character.hp, self.max_hp(character)) {
            (Some(hp), Some(most)) => format!(", now {hp}/{most}"),
            (Some(hp), None) => format!(", now {hp}"),
            (None, _) => String::new(),
        }
    }

    /// `cause` completes "takes 4 ... damage".
    pub fn damage(&mut self, at: usize, points: i64, cause: &str) {
        let character = self.play.party[at].clone();
        let (mut total, mut extras) = (points, String::new());
        for injury in self.injuries_of(&character).filter(|_| points > 0) {
            if let Some(extra) = &injury.extra_damage {
                let rolled = extra.roll(&mut self.play.dice).total;
                total += rolled;
                extras += &format!(" and {rolled} more from {}", injury.name);
            }
        }
        self.heal(at, -total);
        let now = self.hp_phrase(at);
        self.announce(Kind::Party, format_args!("{} takes {points} {cause}damage{extras}{now}.", character.name));
    }

    pub fn drink_potion(&mut self, at: usize, rolled: Option<i64>) -> Done {
        let potion = &self.customs().downtime.potion;
        self.require_living(at)?;
        self.use_supply(Supply::Potions, 1, "a drink")?;
        let points = rolled.unwrap_or_else(|| potion.heals.roll(&mut self.play.dice).total);
        self.heal(at, points);
        let line =
            format!("{} drinks a {} and heals {points}{}.", self.play.party[at].name, potion.name, self.hp_phrase(at));
        self.announce(Kind::Party, line);
        Ok(())
    }

    /// Anyone can be knocked out; a member of the party is also marked until they wake.
    pub fn knock_out(&mut self, name: &str, rolled: Option<i64>) {
        let hours = rolled.unwrap_or_else(|| self.customs().rest.knocked_out.roll(&mut self.play.dice).total);
        if let Some(at) = self.play.party.iter().position(|character| same(&character.name, name)) {
            let character = &mut self.play.party[at];
            (character.hp, character.unconscious) = (character.hp.map(|_| 1), Amount::whole(hours.clamp(0, 24)));
            self.excuse(at);
        }
        self.log(Kind::Party, |_, line| {
            line.both(format_args!("{name} is knocked out at 1 hit point"))
                .gm(format_args!(", and wakes in {}", count(hours, "hour")))
                .both(".")
        });
    }
}
