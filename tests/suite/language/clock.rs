//! Tests of the game clock, calendars and `time` reactions.

use std::time::Duration;

use npctype::{Calendar, Clock, Date, Interpreter};

use super::{create_interpreter, spawn, tick, tick_and_get_speech};

const DAY_SECONDS: f64 = 14_400.0;

fn create_date(year: i32, month: u32, day: u32, hour: u32, minute: u32) -> Date {
    Date { year, month, day, hour, minute }
}

/// Creates one NPC that speaks whenever its `time` reaction, which has `attributes`, fires.
fn create_scheduled_npc(attributes: &str, calendar: Calendar, start: Date) -> Interpreter {
    let mut npcs = create_interpreter(&format!(
        r#"<npctype name="T"><react event="time" {attributes}><talk text="hark" target="no"/></react></npctype>"#
    ));
    npcs.set_clock(Clock::new(calendar, start).unwrap());
    spawn(&mut npcs, 1);
    npcs
}

/// Ticks by `seconds`, and returns the time of each command in seconds.
fn tick_and_get_command_times(npcs: &mut Interpreter, seconds: f64) -> Vec<f64> {
    tick(npcs, seconds).iter().map(|command| command.at.as_secs_f64()).collect()
}

#[test]
fn the_default_year_has_ten_months_of_32_days() {
    let mut npcs = create_interpreter("");
    assert_eq!(npcs.date(), create_date(1, 1, 1, 0, 0));
    tick(&mut npcs, 320.0 * DAY_SECONDS - 1.0);
    assert_eq!(npcs.date(), create_date(1, 10, 32, 23, 59));
    tick(&mut npcs, 1.0);
    assert_eq!(npcs.date(), create_date(2, 1, 1, 0, 0));
}

#[test]
fn a_calendar_refuses_a_date_that_it_does_not_have() {
    let is_valid = |calendar, date| Clock::new(calendar, date).is_some();
    assert!(
        is_valid(Calendar::TenMonths, create_date(1, 2, 32, 0, 0))
            && !is_valid(Calendar::TenMonths, create_date(1, 11, 1, 0, 0))
    );
    assert!(
        is_valid(Calendar::Gregorian, create_date(2024, 2, 29, 0, 0))
            && !is_valid(Calendar::Gregorian, create_date(2023, 2, 29, 0, 0))
    );
    assert!(!is_valid(Calendar::Gregorian, create_date(2024, 1, 1, 24, 0)));
}

#[test]
fn a_gregorian_leap_day_comes_once_in_four_years() {
    let mut npcs =
        create_scheduled_npc(r#"value="0,0,,2,29""#, Calendar::Gregorian, create_date(2023, 1, 1, 0, 0));
    let first = (365.0 + 31.0 + 28.0) * DAY_SECONDS;
    assert_eq!(
        tick_and_get_command_times(&mut npcs, 6.0 * 365.0 * DAY_SECONDS),
        [first, first + 1461.0 * DAY_SECONDS]
    );
}

#[test]
fn a_random_overflow_carries_by_the_calendars_own_months() {
    // Of 40 NPCs, some add a day and some do not.
    for (calendar, next) in [(Calendar::Gregorian, (3, 1)), (Calendar::TenMonths, (2, 29))] {
        let mut npcs = create_scheduled_npc(
            r#"value="12,0,2023,2,28" random=",,,,2""#,
            calendar,
            create_date(2023, 2, 28, 0, 0),
        );
        for entity in 2..=40 {
            spawn(&mut npcs, entity);
        }
        let first_day_count = tick_and_get_command_times(&mut npcs, DAY_SECONDS).len();
        assert_eq!((npcs.date().month, npcs.date().day), next);
        assert!((10..=30).contains(&first_day_count), "{first_day_count}");
        assert_eq!(tick_and_get_command_times(&mut npcs, DAY_SECONDS).len(), 40 - first_day_count);
    }
}

#[test]
fn a_long_tick_skips_no_minute() {
    let mut npcs = create_scheduled_npc("", Calendar::TenMonths, create_date(1, 1, 1, 0, 0));
    let every_minute: Vec<_> = (1..=1440).map(|minute| f64::from(minute) * 10.0).collect();
    assert_eq!(tick_and_get_command_times(&mut npcs, DAY_SECONDS), every_minute);
}

#[test]
fn an_npc_keeps_its_random_minute_from_day_to_day() {
    let mut npcs = create_scheduled_npc(
        r#"value="8,0,,," random=",50,,,""#,
        Calendar::TenMonths,
        create_date(1, 1, 1, 0, 0),
    );
    let [first, second, third] = tick_and_get_command_times(&mut npcs, 3.0 * DAY_SECONDS)[..] else {
        panic!("it cries once a day")
    };
    assert!((4800.0..5300.0).contains(&first));
    assert_eq!([second, third], [first + DAY_SECONDS, first + 2.0 * DAY_SECONDS]);
}

#[test]
fn the_clocks_rate_moves_schedules_and_waits_in_game_time() {
    let mut npcs = create_interpreter(
        r#"<npctype name="T">
             <behavior name="nap" completion_decay="-1"><wait duration="1:30"/><talk text="up" target="no"/></behavior>
             <react event="time" value="1,0" behavior="nap"/>
           </npctype>"#,
    );
    spawn(&mut npcs, 1);
    tick(&mut npcs, 300.0);
    let clock = Clock::new(Calendar::TenMonths, npcs.date()).unwrap();
    npcs.set_clock(clock.minute_length(Duration::from_secs(2)));
    assert_eq!(tick_and_get_command_times(&mut npcs, 1000.0), [300.0 + 30.0 * 2.0 + 90.0 * 2.0]);
}

#[test]
fn setting_the_clock_fires_the_new_minute_once_and_none_between() {
    let mut npcs = create_scheduled_npc(r#"value=",0""#, Calendar::TenMonths, create_date(1, 1, 1, 0, 30));
    tick(&mut npcs, 1.0);
    let eight = Clock::new(Calendar::TenMonths, create_date(1, 1, 1, 8, 0)).unwrap();
    npcs.set_clock(eight);
    assert_eq!(tick_and_get_speech(&mut npcs, 1.0), ["hark"]);
    npcs.set_clock(eight);
    assert!(tick_and_get_speech(&mut npcs, 1.0).is_empty());
}
