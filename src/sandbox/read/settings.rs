//! Reads the attributes of `<scenario>`, and the durations of animations and operations.

use super::context::Context;
use super::values::{ReaderExt, find_known_name};
use crate::sandbox::limits::{MAX_SECONDS, MIN_STEP_SECONDS, check_step_count, seconds_to_duration};
use crate::sandbox::scenario::{Answer, Settings, Timing};
use crate::spec::Reader;
use crate::syntax::{Code, RawDiagnostic};
use crate::{Budget, Calendar, Clock, Date};

pub(super) fn read_settings(scenario: Reader<'_>) -> Settings {
    let duration = scenario.read_duration("duration").unwrap_or_default();
    let step =
        scenario.get_number_in("step", MIN_STEP_SECONDS, MAX_SECONDS).map_or(duration, seconds_to_duration);
    if let Some(reason) = check_step_count(duration, step) {
        let problem = RawDiagnostic::new(
            Code::Limit,
            scenario.get_span("duration"),
            format!("the run is too long: {reason}"),
        );
        scenario.report(problem.help("shorten `duration`, or lengthen `step`"));
    }
    let read_limit = |attribute, min| {
        scenario
            .get_count(attribute)
            .and_then(|_| scenario.get_number_in(attribute, min, 1e9))
            .map(|limit| limit as u32)
    };
    let mut budget = Budget::default();
    if let Some(rays) = read_limit("ray_budget", 1.0) {
        budget = budget.rays(rays);
    }
    if let Some(paths) = read_limit("path_budget", 1.0) {
        budget = budget.paths(paths);
    }
    let seed = scenario.get_count("seed").unwrap_or(0);
    Settings {
        duration,
        step,
        seed,
        clock: read_clock(scenario),
        command_timeout: scenario.read_duration("command_timeout"),
        ray_delay: read_limit("ray_delay", 0.0).unwrap_or(0),
        budget,
    }
}

fn read_clock(scenario: Reader<'_>) -> Option<Clock> {
    let parse_fields = |attribute, separator| -> Option<Vec<u32>> {
        scenario.get_name(attribute)?.split(separator).map(|field| field.trim().parse().ok()).collect()
    };
    let calendar = if scenario.get_keyword("calendar")? == "gregorian" {
        Calendar::Gregorian
    } else {
        Calendar::TenMonths
    };
    let minute_length = seconds_to_duration(scenario.get_number_in("minute_length", 0.001, MAX_SECONDS)?);
    let Some(&[hour @ 0..24, minute @ 0..60]) = parse_fields("clock", ':').as_deref() else {
        scenario.report(
            scenario
                .get_value("clock")?
                .make_expected_error("a time of day")
                .help("write `H:M`, from `0:00` to `23:59`"),
        );
        return None;
    };
    let clock = match parse_fields("date", '-').as_deref() {
        Some(&[year @ ..=100_000, month, day]) => {
            Clock::new(calendar, Date { year: year as i32, month, day, hour, minute })
        }
        _ => None,
    };
    if clock.is_none() {
        let help = "write `year-month-day`; the default calendar has 10 months of 32 days";
        scenario.report(scenario.get_value("date")?.make_expected_error("a date of its calendar").help(help));
    }
    clock.map(|clock| clock.minute_length(minute_length))
}

pub(super) fn read_timing(context: &Context<'_>, elements: &[Reader<'_>]) -> Timing {
    let mut timing = Timing::default();
    for &element in elements {
        if element.spec.name == "animation" {
            let duration = element.read_duration("duration").unwrap_or_default();
            for name in element.get_names("name") {
                if name.text == "*" {
                    timing.default_animation_duration = Some(duration);
                } else {
                    timing.animations.insert(name.text.into(), duration);
                }
            }
        } else if element.spec.name == "answer" {
            let delay = element.read_duration("after").unwrap_or_default();
            let answer = match element.get_keyword("outcome") {
                Some("never") => Answer::Never,
                Some("refused") => Answer::Refused(delay),
                _ => Answer::Done(delay),
            };
            for name in element.get_names("operation") {
                if !context.libraries.is_empty() {
                    find_known_name(element, name, "declared operation", context.operation_names());
                }
                timing.answers.insert(name.text.into(), answer);
            }
        }
    }
    timing
}
