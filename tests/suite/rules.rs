//! Tests of the rules in `docs/rules.md` that no scenario can express. The others are in `tests/scenarios/rules/`.

use std::time::Duration;

use npctype::{
    Action, Command, Diagnostic, Happening, Interpreter, Library, NpcId, OpenPlain, Outcome, Perception,
    Severity, Spawn,
};

const SECOND: Duration = Duration::from_secs(1);

fn create_npc(declarations: &str) -> (Interpreter, NpcId) {
    let library =
        Library::parse("type.xml", &format!("<npctype name='Type'>{declarations}</npctype>")).unwrap();
    let mut npcs = Interpreter::new(library, 0);
    npcs.set_tracing(true);
    let npc = npcs.spawn("Type", Spawn::new(1)).unwrap();
    (npcs, npc)
}

fn tick(npcs: &mut Interpreter, dt: Duration) -> Vec<Command> {
    let mut commands = Vec::new();
    npcs.tick(dt, &OpenPlain, &mut commands);
    commands
}

fn get_running_behavior(npcs: &Interpreter, npc: NpcId) -> String {
    npcs.npc(npc).unwrap().running().map_or_else(String::new, ToString::to_string)
}

fn get_diagnostics(types: &str) -> Vec<Diagnostic> {
    match Library::parse("types.xml", &format!("<npctypes>{types}</npctypes>")) {
        Ok(library) => library.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}

/// Asserts that `types` gets exactly one diagnostic, with `severity` and `code`. Returns its rendered text.
#[track_caller]
fn assert_diagnostic(types: &str, severity: Severity, code: &str) -> String {
    let diagnostics = get_diagnostics(types);
    let summary: Vec<_> =
        diagnostics.iter().map(|diagnostic| (diagnostic.severity(), diagnostic.code())).collect();
    assert_eq!(summary, [(severity, code)]);
    diagnostics[0].to_string()
}

fn format_idle_type(declarations: &str) -> String {
    format!(
        "<npctype name='Type'><behavior name='idle' initial='1'><nop/></behavior>{declarations}</npctype>"
    )
}

/// T1.
#[test]
fn only_a_tick_advances_time_and_no_microsecond_is_lost() {
    let (mut npcs, npc) = create_npc(
        "<behavior name='nap' initial='1' completion_decay='-1'><wait duration='0.01'/></behavior>",
    );
    tick(&mut npcs, Duration::ZERO);
    std::thread::sleep(Duration::from_millis(20));
    for _ in 0..9_999 {
        tick(&mut npcs, Duration::from_micros(1));
    }
    assert_eq!((npcs.time(), get_running_behavior(&npcs, npc)), (Duration::from_micros(9_999), "nap".into()));
    tick(&mut npcs, Duration::from_micros(1));
    assert_eq!(get_running_behavior(&npcs, npc), "");
}

/// T2.
#[test]
fn a_perception_waits_for_the_next_tick_even_one_of_no_length() {
    let (mut npcs, npc) = create_npc(
        "<behavior name='jump'><wait duration='9'/></behavior><react event='boo' behavior='jump'/>",
    );
    tick(&mut npcs, SECOND);
    npcs.perceive(npc, Perception::new("boo")).unwrap();
    assert_eq!(npcs.npc(npc).unwrap().needs().next().unwrap().1, 0.0);
    tick(&mut npcs, Duration::ZERO);
    assert_eq!((npcs.time(), get_running_behavior(&npcs, npc)), (SECOND, "jump".into()));
}

const BOWS: &str = "
    <behavior name='bow' initial='1' completion_decay='-1' resume='yes'><animate name='bow'/></behavior>
    <behavior name='jump'><wait duration='0.5'/></behavior>
    <react event='boo' behavior='jump'/>";

/// T2 and T5.
#[test]
fn an_answer_counts_from_the_start_of_the_next_tick_and_before_the_decision() {
    let (mut npcs, npc) = create_npc(BOWS);
    let ticket = tick(&mut npcs, SECOND)[0].ticket.unwrap();
    npcs.perceive(npc, Perception::new("boo")).unwrap();
    npcs.finish(ticket, Outcome::Done);
    assert_eq!(get_running_behavior(&npcs, npc), "bow");
    assert_eq!(tick(&mut npcs, SECOND), []);
    let completion = npcs.trace().iter().find(|record| record.happening == Happening::Complete("bow".into()));
    assert_eq!(completion.unwrap().at, SECOND);
}

/// N5.
#[test]
fn an_interruption_cancels_the_ticket_and_a_late_answer_to_it_is_ignored() {
    let (mut npcs, npc) = create_npc(BOWS);
    let first = tick(&mut npcs, SECOND)[0].ticket;
    npcs.perceive(npc, Perception::new("boo")).unwrap();
    let [cancel, reissued] = &tick(&mut npcs, SECOND)[..] else { panic!("a cancel, and the command anew") };
    assert_eq!((&cancel.action, cancel.ticket), (&Action::Cancel, first));

    npcs.finish(first.unwrap(), Outcome::Done);
    tick(&mut npcs, SECOND);
    assert_eq!(get_running_behavior(&npcs, npc), "bow");
    npcs.finish(reissued.ticket.unwrap(), Outcome::Done);
    tick(&mut npcs, SECOND);
    assert_eq!(get_running_behavior(&npcs, npc), "");
}

/// T4. Running every beat of the year would cause the fault for a tick that is too long.
#[test]
fn a_year_in_which_nothing_can_change_takes_no_beats() {
    let (mut npcs, npc) = create_npc(
        "<behavior name='sleep' initial='50'><wait duration='100000000'/></behavior>
         <behavior name='wake' growth='1' max='60'><nop/></behavior>",
    );
    tick(&mut npcs, SECOND * 365 * 86_400);
    assert_eq!((npcs.trace().len(), get_running_behavior(&npcs, npc)), (1, "sleep".into()));
}

/// N9.
#[test]
fn a_behavior_with_no_operations_gets_a_warning() {
    assert_diagnostic(&format_idle_type("<behavior name='todo'/>"), Severity::Warning, "empty-behavior");
}

/// R3.
#[test]
fn delta_with_absolute_is_an_error() {
    let react = "<react event='poke' behavior='idle' delta='1' absolute='2'/>";
    assert_diagnostic(&format_idle_type(react), Severity::Error, "conflict");
}

/// R4.
#[test]
fn a_zero_delta_that_names_a_behavior_and_has_no_weight_gets_both_fixes() {
    let rendered = assert_diagnostic(
        &format_idle_type("<react event='poke' behavior='idle' delta='0'/>"),
        Severity::Warning,
        "zero-delta",
    );
    assert!(rendered.contains("deltas=\"classic\"") && rendered.contains("remove"), "{rendered}");
    for silent in
        ["<react event='poke' delta='0'/>", "<react event='attack' behavior='idle' delta='0' weight='1'/>"]
    {
        assert!(
            get_diagnostics(&format_idle_type(silent))
                .iter()
                .all(|diagnostic| diagnostic.code() != "zero-delta"),
            "{silent}"
        );
    }
}

/// R4.
#[test]
fn classic_deltas_can_be_chosen_for_a_whole_file() {
    let types = format_idle_type(
        "<behavior name='jump'><wait duration='9'/></behavior><react event='boo' behavior='jump' delta='0'/>",
    );
    let library =
        Library::parse("old.xml", &format!("<npctypes deltas='classic'>{types}</npctypes>")).unwrap();
    assert!(library.warnings().is_empty());
    let mut npcs = Interpreter::new(library, 0);
    let npc = npcs.spawn("Type", Spawn::new(1)).unwrap();
    npcs.perceive(npc, Perception::new("boo")).unwrap();
    tick(&mut npcs, SECOND);
    assert_eq!(get_running_behavior(&npcs, npc), "jump");
}

/// I1.
#[test]
fn a_parent_may_be_in_a_later_file() {
    let files = Library::builder()
        .source("a.xml", "<npctype name='Child' parent='Type'/>")
        .source("b.xml", format_idle_type(""));
    let mut npcs = Interpreter::new(files.build().unwrap(), 0);
    let npc = npcs.spawn("Child", Spawn::new(1)).unwrap();
    assert_eq!(npcs.npc(npc).unwrap().needs().next().unwrap().0, "idle");
}

/// I1.
#[test]
fn a_cycle_of_parents_is_an_error() {
    assert_diagnostic(
        "<npctype name='Hen' parent='Egg'/><npctype name='Egg' parent='Hen'/>",
        Severity::Error,
        "cycle",
    );
}

/// I2.
#[test]
fn only_unrelated_parents_collide() {
    let parents = |second: &str| {
        let idle = "<behavior name='idle'><nop/></behavior>";
        format!(
            "{}<npctype name='Other' {second}>{idle}</npctype><npctype name='Child' parent='Type, Other'/>",
            format_idle_type("")
        )
    };
    assert_diagnostic(&parents(""), Severity::Warning, "inherited-twice");
    assert!(get_diagnostics(&parents("parent='Type'")).is_empty());
}

/// I3.
#[test]
fn two_types_of_one_name_are_an_error_that_shows_both() {
    let files =
        Library::builder().source("a.xml", format_idle_type("")).source("b.xml", format_idle_type(""));
    let error = files.build().unwrap_err();
    let [diagnostic] = error.diagnostics() else { panic!("{error}") };
    let rendered = diagnostic.to_string();
    assert!(
        diagnostic.code() == "duplicate-name" && rendered.contains("a.xml") && rendered.contains("b.xml"),
        "{rendered}"
    );
}

/// I4 and I5.
#[test]
fn an_unknown_parent_or_behavior_is_an_error_with_a_suggestion() {
    let rendered =
        assert_diagnostic("<npctype name='Troll' parent='wanderer'/>", Severity::Error, "unknown-name");
    assert!(rendered.contains("`Wanderer`"), "{rendered}");
    let rendered = assert_diagnostic(
        &format_idle_type("<react event='poke' behavior='Idle'/>"),
        Severity::Error,
        "unknown-name",
    );
    assert!(rendered.contains("`idle`"), "{rendered}");
}

/// I5.
#[test]
fn a_name_that_other_files_may_supply_is_only_a_warning() {
    for part in [
        "<behavior name='morph'><change_brain brain='Elsewhere'/></behavior>",
        "<react event='poke' behavior='idle' do_not_interrupt='elsewhere'/>",
        "<react event='poke' behavior='idle' only_interrupt='elsewhere'/>",
    ] {
        assert_diagnostic(&format_idle_type(part), Severity::Warning, "unresolved-name");
    }
}
