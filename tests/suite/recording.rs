//! Tests of `Recorder`, and of the explanations that a `Recording` gives.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use npctype::{
    Action, Body, Command, Interpreter, Library, NpcId, OpenPlain, Outcome, Outline, Perception, Recorder,
    Recording, RecordingError, Spawn, Ticket, Vec3,
};
use proptest::prelude::*;

#[path = "../../examples/game_loop.rs"]
#[expect(dead_code, reason = "its `main`")]
mod game_loop;

const ARENA: &str = include_str!("recording/arena.xml");
/// Not a whole number of milliseconds, as in most games.
const FRAME: Duration = Duration::from_nanos(33_333_333);
const BOSS: u64 = 1;
const HERO: u64 = 1 << 40;

/// A game with a boss, two imps, two deer, and a hero who circles and damages them.
#[derive(Clone)]
struct Game {
    npcs: Interpreter,
    frame: u32,
    bodies: Vec<NpcBody>,
}

#[derive(Clone)]
struct NpcBody {
    entity: u64,
    npc: NpcId,
    position: Vec3,
    task: Option<Task>,
}

type Task = (Ticket, Action);

/// The text that the live `explain` returned for `entity` at `time`.
struct LiveSample {
    entity: u64,
    time: Duration,
    text: String,
}

impl Game {
    fn new(recorder: Option<Recorder>) -> Self {
        let mut npcs = Interpreter::new(Library::parse("arena.xml", ARENA).unwrap(), 3);
        if let Some(recorder) = recorder {
            let corners = [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [9.0, 0.0, 9.0], [-9.0, 0.0, 9.0]];
            npcs.record(recorder).name(BOSS, "boss").name(2, "imp").name(3, "imp").name(HERO, "hero");
            npcs.recorder().unwrap().outline(Outline::area(corners).named("arena"));
            let pond = corners.map(|corner| Vec3::from(corner) / 6.0 + Vec3::new(6.0, -1.0, -6.0));
            npcs.recorder().unwrap().outline(Outline::water(pond).height(1.0));
        }
        npcs.add(HERO, Body::player()).unwrap();
        let types_and_groups = [
            ("Boss", "lair"),
            ("Imp", "lair"),
            ("Imp", "lair"),
            ("herd_deer", "herd"),
            ("herd_deer", "herd"),
        ];
        let spawn = |(entity, (type_name, group))| {
            let position = Vec3::new(entity as f32 * 2.0 - 6.0, 0.0, 1.0);
            let npc = npcs.spawn(type_name, Spawn::new(entity).at(position).group(group)).unwrap();
            NpcBody { entity, npc, position, task: None }
        };
        let bodies = (1..).zip(types_and_groups).map(spawn).collect();
        Self { npcs, frame: 0, bodies }
    }

    fn step(&mut self) -> Vec<Command> {
        let npcs = &mut self.npcs;
        let angle = self.frame as f32 * 0.02;
        npcs.place(HERO, Vec3::new(angle.cos(), 0.0, angle.sin()) * 6.0, 0.0).unwrap();
        if self.frame % 40 == 20 {
            let victim = self.bodies[self.frame as usize / 40 % self.bodies.len()].npc;
            npcs.perceive(victim, Perception::damage(HERO, 10.0)).unwrap();
        }
        match self.frame {
            90 => {
                if let Some(recorder) = npcs.recorder() {
                    recorder.mark("the tester pressed F9");
                }
            }
            110 => npcs.npc_mut(self.bodies[4].npc).unwrap().set_detail(3).unwrap(),
            120 => npcs.sleep(self.bodies[4].npc).unwrap(),
            150 => npcs.pause(self.bodies[1].npc).unwrap(),
            190 => npcs.unpause(self.bodies[1].npc).unwrap(),
            210 => {
                let edited_xml = format!("\n\n{}", ARENA.replace("2.5", "3.5"));
                npcs.reload(Library::parse("arena.xml", &edited_xml).unwrap());
            }
            235 => npcs.add_tag(3, "tame").unwrap(),
            245 => {
                let mut imp = npcs.npc_mut(self.bodies[2].npc).unwrap();
                imp.set_owner(Some(HERO.into())).unwrap();
                imp.set_group(None).unwrap();
            }
            260 => npcs.died(3, Some(HERO.into())).unwrap(),
            300 => npcs.remove(self.bodies.remove(2).entity).unwrap(),
            330 => npcs.npc_mut(self.bodies[0].npc).unwrap().force("rage").unwrap(),
            360 => {
                // Export and reimport the deer, as in a zone transfer.
                let deer = &mut self.bodies[2..];
                let export = npcs.export_many(&[deer[0].npc, deer[1].npc]).unwrap();
                for body in deer.iter() {
                    npcs.remove(body.entity).unwrap();
                }
                let (imported, _) = npcs.import_many(&export, Vec3::X, Some).unwrap();
                for (body, npc) in deer.iter_mut().zip(imported) {
                    body.npc = npc;
                    body.position += Vec3::X;
                    body.task = None;
                }
            }
            _ => {}
        }
        for NpcBody { entity, position, task, .. } in &mut self.bodies {
            if let Some((ticket, action)) = task {
                if let Action::MoveTo { to, speed, .. } = *action {
                    *position = position.move_towards(to, speed * FRAME.as_secs_f32());
                }
                if !matches!(*action, Action::MoveTo { to, stop_within, .. } if position.distance(to) > stop_within)
                {
                    npcs.finish(*ticket, Outcome::Done);
                    *task = None;
                }
            }
            npcs.place(*entity, *position, 0.0).unwrap();
        }
        let mut commands = Vec::new();
        npcs.tick(FRAME, &OpenPlain, &mut commands);
        for command in commands.iter().filter(|command| command.ticket.is_some()) {
            let body = self.bodies.iter_mut().find(|body| body.npc == command.npc).unwrap();
            body.task = command
                .ticket
                .filter(|_| command.action != Action::Cancel)
                .map(|ticket| (ticket, command.action.clone()));
        }
        self.frame += 1;
        commands
    }

    fn play(&mut self, frame_count: u32) -> Vec<LiveSample> {
        let mut samples = Vec::new();
        for _ in 0..frame_count {
            self.step();
            for body in &self.bodies {
                let text = self.npcs.explain(body.npc, &OpenPlain).unwrap().to_string();
                samples.push(LiveSample { entity: body.entity, time: self.npcs.time(), text });
            }
        }
        samples
    }

    fn dump(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.npcs.recorder().unwrap().dump(&mut bytes).unwrap();
        bytes
    }
}

/// Reads a recording of [`Game`] in format 1.
pub fn read_format_1_fixture() -> Vec<u8> {
    std::fs::read("tests/fixtures/recording-1.npcrec").unwrap()
}

fn create_unbounded_recorder() -> Recorder {
    Recorder::keeping(Duration::MAX, usize::MAX)
}

#[track_caller]
fn assert_matches_samples<'a>(recording: &Recording, samples: impl IntoIterator<Item = &'a LiveSample>) {
    let mut count = 0;
    for LiveSample { entity, time, text: live } in samples {
        let recorded =
            recording.explain(*entity, *time).map(|explanation| explanation.to_string()).unwrap_or_default();
        assert!(recorded == *live, "live:\n{live}\nrecorded:\n{recorded}");
        count += 1;
    }
    assert!(count > 0);
}

/// An in-memory file that returns `StorageFull` after `capacity` bytes.
#[derive(Clone)]
struct BoundedFile {
    contents: Arc<Mutex<Vec<u8>>>,
    capacity: usize,
}

impl BoundedFile {
    fn new(capacity: usize) -> Self {
        Self { contents: Arc::default(), capacity }
    }

    fn get_bytes(&self) -> Vec<u8> {
        self.contents.lock().unwrap().clone()
    }
}

impl Write for BoundedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.contents.lock().unwrap();
        let free_bytes = self.capacity - file.len();
        if free_bytes == 0 {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            file.write(&bytes[..bytes.len().min(free_bytes)])
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn record_to_stream(frame_count: u32) -> (Vec<u8>, Vec<LiveSample>) {
    let file = BoundedFile::new(usize::MAX);
    let samples = Game::new(Some(Recorder::to(file.clone()))).play(frame_count);
    (file.get_bytes(), samples)
}

#[test]
fn a_recording_answers_as_the_live_npc_did_after_every_tick() {
    let (bytes, samples) = record_to_stream(400);
    let recording = Recording::open(bytes).unwrap();
    assert_matches_samples(&recording, &samples);
    let get_last_sample = |entity| samples.iter().rfind(|sample| sample.entity == entity).unwrap();
    assert!(recording.explain(3, get_last_sample(3).time + FRAME).is_none());
    assert!(recording.explain(BOSS, get_last_sample(BOSS).time + FRAME).is_none());
    let npcs: Vec<_> = recording.npcs().map(|(entity, name)| (entity.0, name)).collect();
    assert_eq!(npcs, [(1, Some("boss")), (2, Some("imp")), (3, Some("imp")), (4, None), (5, None)]);
}

#[test]
fn the_example_games_recording_answers_as_its_live_npc_did() {
    let mut npcs = Interpreter::new(Library::shipped(), 7);
    let mut samples = Vec::new();
    npcs.record(create_unbounded_recorder());
    let sample_npc = |npcs: &Interpreter, troll| {
        let explanation = npcs.explain(troll, &OpenPlain).unwrap();
        samples.push(LiveSample {
            entity: explanation.entity.0,
            time: explanation.at,
            text: explanation.to_string(),
        });
    };
    game_loop::play(&mut npcs, sample_npc).unwrap();
    let mut bytes = Vec::new();
    npcs.stop_recording().unwrap().dump(&mut bytes).unwrap();
    assert!(samples.iter().any(|sample| sample.text.contains("is running `fight`")));
    assert_matches_samples(&Recording::open(bytes).unwrap(), &samples);
}

/// A scenario's recording includes the messages queued at the sampled time, so samples with such messages are
/// skipped.
#[cfg(feature = "sandbox")]
#[test]
fn every_scenarios_recording_answers_as_its_live_npcs_did() {
    use npctype::sandbox::{Options, Run, Scenario};
    let mut sample_count = 0;
    for path in crate::scenarios::list_scenarios() {
        let scenario = Scenario::load(&path).unwrap();
        let mut run = Run::new(&scenario, &Options::default());
        let mut samples = Vec::new();
        let mut steps = 0;
        run.start_recording(create_unbounded_recorder());
        run.play_until(Duration::from_secs(5), |run| {
            steps += 1;
            if steps % 23 == 2 {
                let npcs = run.interpreter();
                let mut copy = run.interpreter().clone();
                copy.tick(Duration::ZERO, run.world(), &mut Vec::new());
                samples.extend(npcs.npcs().take(3).filter_map(|npc| {
                    let [live, mut next] =
                        [npcs, &copy].map(|interpreter| interpreter.explain(npc, run.world()).unwrap());
                    next.names.clone_from(&live.names);
                    let text = live.to_string();
                    (text == next.to_string()).then_some(LiveSample {
                        entity: live.entity.0,
                        time: live.at,
                        text,
                    })
                }));
            }
        });
        let mut bytes = Vec::new();
        run.finish_recording().1.unwrap().dump(&mut bytes).unwrap();
        if !samples.is_empty() {
            println!("{}", path.display());
            assert_matches_samples(&Recording::open(bytes).unwrap(), &samples);
        }
        sample_count += samples.len();
    }
    assert!(sample_count > 1000);
}

#[test]
fn a_recorded_cone_follows_the_head_and_its_width_while_there_is_nothing_to_see() {
    let xml = r#"<npctype name="Owl">
      <meter name="fear" rate="0.1"/>
      <sight name="turning" range="5" fov="60" neck="170"/><sight name="widening" range="5" fov="60 + 100 * fear"/>
      <behavior name="sit" initial="1"><wait duration="2"/><look at="spawn"/><wait duration="60"/></behavior>
    </npctype>"#;
    let mut npcs = Interpreter::new(Library::parse("owl.xml", xml).unwrap(), 1);
    npcs.record(create_unbounded_recorder());
    let owl = npcs.spawn("Owl", Spawn::new(1)).unwrap();
    let mut samples = Vec::new();
    for position in [Vec3::X, Vec3::X, Vec3::X, Vec3::Z, Vec3::NEG_X] {
        npcs.place(1, position, 0.0).unwrap();
        for _ in 0..30 {
            npcs.tick(FRAME, &OpenPlain, &mut Vec::new());
        }
        samples.push(npcs.explain(owl, &OpenPlain).unwrap());
    }
    let mut bytes = Vec::new();
    npcs.recorder().unwrap().dump(&mut bytes).unwrap();
    let recording = Recording::open(bytes).unwrap();
    let directions: Vec<_> = samples.iter().map(|sample| sample.senses[0].direction.round()).collect();
    assert_eq!(directions, [0.0, 0.0, 90.0, 0.0, 270.0]);
    for live in samples {
        let recorded = recording.explain(1, live.at).unwrap().senses;
        assert!((recorded[0].direction - live.senses[0].direction).abs() <= 1.0, "{recorded:?}");
        assert!((recorded[1].fov - live.senses[1].fov).abs() <= 5.0, "{recorded:?}");
    }
}

#[test]
fn a_recording_quotes_the_xml_that_ran_before_and_after_a_reload() {
    let recording = Recording::open(record_to_stream(400).0).unwrap();
    let [before, after] = [10, 399].map(|frame| recording.explain(2, FRAME * frame).unwrap());
    assert_eq!(after.behaviors[0].location.line(), before.behaviors[0].location.line() + 2);
    assert!(before.to_string().contains("2.5") && !after.to_string().contains("2.5"), "{before}{after}");
}

#[test]
fn recording_changes_no_command_no_trace_and_no_save() {
    let mut plain = Game::new(None);
    let mut recorded = Game::new(Some(create_unbounded_recorder()));
    for _ in 0..400 {
        assert_eq!(plain.step(), recorded.step());
        assert_eq!(plain.npcs.trace(), recorded.npcs.trace());
    }
    assert!(plain.npcs.save() == recorded.npcs.save());
    assert_eq!(plain.npcs.checksum(), recorded.npcs.checksum());
}

#[test]
fn a_recorder_that_starts_late_answers_from_then_on() {
    let mut game = Game::new(None);
    game.play(100);
    game.npcs.record(create_unbounded_recorder());
    let samples = game.play(200);
    let recording = Recording::open(game.dump()).unwrap();
    assert_eq!(recording.start(), FRAME * 100);
    assert_matches_samples(&recording, &samples);
}

#[test]
fn only_included_npcs_are_recorded_and_more_can_be_included() {
    let mut game = Game::new(Some(create_unbounded_recorder().only([BOSS])));
    let early = game.play(100);
    game.npcs.recorder().unwrap().include(4);
    let late = game.play(300);
    let recording = Recording::open(game.dump()).unwrap();
    assert_eq!(recording.npcs().map(|(entity, _)| entity.0).collect::<Vec<_>>(), [BOSS, 4]);
    assert_matches_samples(
        &recording,
        early
            .iter()
            .filter(|sample| sample.entity == BOSS)
            .chain(late.iter().filter(|sample| [BOSS, 4].contains(&sample.entity))),
    );
    assert!(recording.explain(4, FRAME * 50).is_none());
}

#[test]
fn a_ring_keeps_the_last_seconds_or_what_fits_and_never_passes_its_bound() {
    let window = Duration::from_secs(4);
    for (max_bytes, expected_duration) in
        [(1 << 20, window..window * 3 / 2), (24_000, FRAME..window), (100, Duration::ZERO..FRAME)]
    {
        let mut game = Game::new(Some(Recorder::keeping(window, max_bytes)));
        let mut samples = Vec::new();
        for _ in 0..400 {
            samples.extend(game.play(1));
            assert!(game.npcs.recorder().unwrap().kept_bytes() <= max_bytes);
        }
        let recording = Recording::open(game.dump()).unwrap();
        assert!(
            expected_duration.contains(&(recording.end() - recording.start())),
            "{max_bytes}: {recording:?}"
        );
        assert_eq!(recording.end(), game.npcs.time());
        assert_matches_samples(&recording, samples.iter().filter(|sample| sample.time >= recording.start()));
    }
}

#[test]
fn after_a_rollback_a_recording_has_the_replayed_ticks() {
    let mut game = Game::new(Some(create_unbounded_recorder()));
    let mut samples = game.play(240);
    let mut copy = game.clone();
    assert!(copy.npcs.recorder().is_none());
    game.npcs.npc_mut(game.bodies[0].npc).unwrap().force("rage").unwrap();
    game.play(80);
    game.npcs.clone_from(&copy.npcs);
    game.frame = copy.frame;
    game.bodies = copy.bodies;
    samples.extend(game.play(40));
    let recording = Recording::open(game.dump()).unwrap();
    assert_eq!(recording.end(), FRAME * 280);
    assert_matches_samples(&recording, &samples);
}

#[test]
fn a_recorder_continues_in_a_restored_interpreter() {
    let mut game = Game::new(Some(create_unbounded_recorder()));
    let mut samples = game.play(100);
    let recorder = game.npcs.stop_recording().unwrap();
    game.npcs = Interpreter::restore(game.npcs.library().clone(), &game.npcs.save(), Some).unwrap().0;
    game.npcs.record(recorder);
    samples.extend(game.play(100));
    assert_matches_samples(&Recording::open(game.dump()).unwrap(), &samples);
}

#[test]
fn a_full_disk_stops_the_recording_and_not_the_game() {
    let file = BoundedFile::new(record_to_stream(100).0.len() - 1000);
    let mut game = Game::new(Some(Recorder::to(file.clone())));
    let samples = game.play(200);
    assert_eq!(game.npcs.recorder().unwrap().error().unwrap().kind(), io::ErrorKind::StorageFull);
    assert_eq!(game.npcs.stop_recording().unwrap().finish().unwrap_err().kind(), io::ErrorKind::StorageFull);
    let recording = Recording::open(file.get_bytes()).unwrap();
    assert_matches_samples(&recording, samples.iter().filter(|sample| sample.time <= recording.end()));
}

#[test]
fn a_recorder_in_the_background_writes_the_same_bytes() {
    let play_game = |recorder| {
        let mut game = Game::new(Some(recorder));
        for _ in 0..400 {
            game.step();
        }
        game
    };
    let record_to_file = |configure: fn(Recorder) -> Recorder| {
        let file = BoundedFile::new(usize::MAX);
        drop(play_game(configure(Recorder::to(file.clone()))));
        file.get_bytes()
    };
    let record_to_ring = |configure: fn(Recorder) -> Recorder| {
        play_game(configure(Recorder::keeping(Duration::from_secs(4), 1 << 20))).dump()
    };
    for record in [&record_to_file as &dyn Fn(_) -> _, &record_to_ring] {
        let bytes = record(Recorder::in_background as fn(_) -> _);
        assert!(bytes == record(|recorder| recorder));
        assert_eq!(Recording::open(bytes).unwrap().end(), FRAME * 400);
    }
}

#[test]
fn a_recorder_in_the_background_catches_up_with_a_game_that_has_stopped_ticking() {
    let file = BoundedFile::new(usize::MAX);
    let mut game = Game::new(Some(Recorder::to(file.clone()).in_background()));
    game.step();
    let is_written = || Recording::open(file.get_bytes()).is_ok_and(|recording| recording.end() == FRAME);
    assert!((0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        is_written()
    }));
}

#[test]
fn a_writer_that_fails_or_panics_in_the_background_is_reported_and_stops_no_game() {
    struct PanickingWriter(bool);
    impl Write for PanickingWriter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let is_background_thread = std::thread::current().name() == Some("npctype recorder");
            assert!(!(is_background_thread && std::mem::take(&mut self.0)), "the writer is broken");
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let finish = |recorder: Recorder, pause| {
        let mut game = Game::new(Some(recorder.in_background()));
        for _ in 0..100 {
            game.step();
            std::thread::sleep(pause);
        }
        game.npcs.stop_recording().unwrap().finish().unwrap_err().kind()
    };
    assert_eq!(finish(Recorder::to(BoundedFile::new(100)), Duration::ZERO), io::ErrorKind::StorageFull);
    assert_eq!(finish(Recorder::to(PanickingWriter(true)), Duration::from_millis(10)), io::ErrorKind::Other);
}

#[test]
fn a_truncated_recording_opens_up_to_the_truncation_and_corruption_is_an_error() {
    let (bytes, samples) = record_to_stream(60);
    let mut last_end = Duration::ZERO;
    for index in
        (0..bytes.len()).filter(|&index| index < 40 || index % 101 == 0 || index >= bytes.len() - 200)
    {
        match Recording::open(&bytes[..index]) {
            Ok(recording) if recording.end() == last_end => {}
            Ok(recording) => {
                assert!(recording.end() > last_end);
                last_end = recording.end();
                assert_matches_samples(&recording, samples.iter().filter(|sample| sample.time == last_end));
                let zeros = Recording::open([&bytes[..index], &[0; 4096]].concat()).unwrap();
                assert!(zeros.is_cut_short() && zeros.end() >= last_end);
            }
            Err(error) => assert_eq!((error, last_end), (RecordingError::Empty, Duration::ZERO)),
        }
        let mut damaged = bytes.clone();
        damaged[index] ^= 0x10;
        match Recording::open(damaged).unwrap_err() {
            RecordingError::Damaged { offset, sound_until: Some(valid_until), .. } => {
                assert_eq!(Recording::open(&bytes[..offset]).unwrap().end(), valid_until);
            }
            RecordingError::Damaged { .. } => {}
            error => assert!(index < 16, "{index}: {error}"),
        }
    }
    assert_eq!(last_end, FRAME * 59);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]
    #[test]
    fn corrupt_chunks_with_valid_checksums_do_not_panic(edits in prop::collection::vec((0.0..1.0_f64, any::<u8>()), 1..4)) {
        let mut bytes = read_format_1_fixture();
        let mut chunks = Vec::new();
        let mut offset = 16;
        while let Some(length_bytes) = bytes.get(offset..offset + 4) {
            let length = u32::from_le_bytes(length_bytes.try_into().unwrap()) as usize;
            chunks.push(offset + 12..offset + 12 + length);
            offset += 12 + length;
        }
        for (fraction, byte) in edits {
            let position = fraction * chunks.len() as f64;
            let chunk = chunks[position as usize].clone();
            bytes[chunk.start + (position.fract() * chunk.len() as f64) as usize] = byte;
            let checksum = crc32fast::hash(&bytes[chunk.clone()]);
            bytes[chunk.start - 4..chunk.start].copy_from_slice(&checksum.to_le_bytes());
        }
        if let Ok(recording) = Recording::open(bytes) {
            for (entity, _) in recording.npcs() {
                prop_assert!(recording.explain(entity, recording.end()).is_none_or(|explanation| explanation.to_string().starts_with("At ")));
            }
        }
    }
}

/// `NPCTYPE_WRITE_RECORDING=FILE` writes a recording in the current format, which is the fixture for a new format.
#[test]
fn a_recording_of_format_1_gives_the_answers_that_it_always_gave() {
    if let Some(path) = std::env::var_os("NPCTYPE_WRITE_RECORDING") {
        std::fs::write(path, record_to_stream(400).0).unwrap();
    }
    insta::assert_snapshot!("format_1", format_answers(read_format_1_fixture()));
}

#[test]
fn a_recording_of_format_2_gives_the_answers_that_it_always_gave() {
    let bytes = std::fs::read("tests/fixtures/recording-2.npcrec").unwrap();
    insta::assert_snapshot!("format_2", format_answers(bytes));
}

fn format_answers(bytes: Vec<u8>) -> String {
    let recording = Recording::open(bytes).unwrap();
    let answers = [(BOSS, 4.0), (2, 5.5), (3, 9.0), (5, 5.0), (BOSS, 12.5)].map(|(entity, seconds)| {
        recording.explain(entity, Duration::from_secs_f64(seconds)).unwrap().to_string()
    });
    answers.join("\n-----\n")
}

#[cfg(feature = "sandbox")]
#[test]
fn explanations_records_and_commands_serialize() {
    let mut game = Game::new(None);
    game.npcs.set_tracing(true);
    let commands = game.step();
    let explanation =
        serde_json::to_value(game.npcs.explain(game.bodies[0].npc, &OpenPlain).unwrap()).unwrap();
    assert_eq!(
        (&explanation["type_name"], &explanation["behaviors"][0]["state"]),
        (&"Boss".into(), &"Running".into())
    );
    assert_eq!(
        serde_json::to_value(&game.npcs.trace()[0]).unwrap()["happening"]["Start"]["behavior"],
        explanation["running"]
    );
    assert_eq!(
        serde_json::from_str::<Vec<Command>>(&serde_json::to_string(&commands).unwrap()).unwrap(),
        commands
    );
}
