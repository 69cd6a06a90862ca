//! Generates one scenario. It has four phases: random player actions, attacks from a glass cage, an idle period, and
//! a duel.

use std::fmt::Write;

use glam::DVec3;
use rand_pcg::Pcg32;

use super::Rng;
use super::map::{Map, format_point};
use super::type_profiles::{AttackResponse, IdleActivity, TypeProfile};

/// The end time of each phase, in seconds.
const RANDOM_PHASE_END: f64 = 30.0;
const CAGE_PHASE_END: f64 = 50.0;
const IDLE_PHASE_END: f64 = 170.0;
const DUEL_PHASE_END: f64 = 190.0;

/// More behavior starts than this within `FLICKER_WINDOW` seconds count as flicker.
const MAX_STARTS: usize = 10;
const FLICKER_WINDOW: f64 = 5.0;
/// The time within which an NPC must notice that a player has hidden, in seconds.
const HIDE_TIMEOUT: f64 = 0.6;
/// The behaviors that no NPC may keep running without stimuli.
const ALERT_BEHAVIORS: &str = "fight, close_in, chase, go_back, run_from_harm, light_alert, alert, uber_alert, danger, \
    investigate, search, hunt, attack, stare, challenge, wary, alarmed, fleeing, flank, fetch_help, retreat";

struct Npc<'a> {
    id: String,
    profile: &'a TypeProfile,
    spawn: DVec3,
    is_in_main_group: bool,
}

/// The opponents in the duel.
#[derive(Clone, Copy)]
enum Duel {
    /// One player just behind a glass pane.
    Pane,
    /// Two players that attack alternately.
    Pair,
    /// A ranged attacker on the island, and an adjacent attacker that causes less hate.
    Moat,
    /// One player that attacks once and walks away, more slowly than the NPC runs.
    Walker,
}

struct ScenarioBuilder<'a> {
    duel: Duel,
    rng: Rng,
    map: Map,
    /// The first NPC takes part in the duel.
    npcs: Vec<Npc<'a>>,
    xml: String,
}

macro_rules! emit {
    ($builder:expr, $($text:tt)*) => {{
        let line = format!($($text)*);
        writeln!($builder.xml, "  {line}").unwrap()
    }};
}

/// Returns the XML of the scenario for `seed`. Consecutive seeds cycle through `profiles` for the main type.
pub fn generate_scenario(seed: usize, profiles: &[TypeProfile]) -> String {
    let mut rng = Rng(Pcg32::new(seed as u64, 0));
    let map = Map::generate(&mut rng);
    let step = *rng.choose(&[0.016, 0.05, 0.05, 0.1, 0.1, 0.1, 0.2, 0.2]);
    let xml =
        format!("<scenario duration=\"{DUEL_PHASE_END}\" step=\"{step}\" seed=\"{seed}\">\n{}", map.xml);
    let duel = *rng.choose(&[Duel::Pane, Duel::Pair, Duel::Moat, Duel::Walker, Duel::Walker]);
    let mut builder = ScenarioBuilder { duel, rng, map, npcs: Vec::new(), xml };
    builder.add_npcs(&profiles[seed % profiles.len()], profiles);
    builder.forbid_flicker(0.0, CAGE_PHASE_END, FLICKER_WINDOW);
    builder.add_random_phase();
    builder.add_cage_phase();
    builder.add_idle_phase();
    builder.add_duel_phase();
    builder.forbid_flicker(IDLE_PHASE_END, DUEL_PHASE_END, FLICKER_WINDOW);
    builder.xml + "  <never fault=\"*\"/>\n</scenario>\n"
}

impl<'a> ScenarioBuilder<'a> {
    fn join_ids(&self, predicate: impl Fn(&Npc) -> bool) -> String {
        self.npcs.iter().filter(|npc| predicate(npc)).map(|npc| &npc.id[..]).collect::<Vec<_>>().join(", ")
    }

    fn choose_npc_id(&mut self) -> String {
        self.rng.choose(&self.npcs).id.clone()
    }

    fn add_npcs(&mut self, main_profile: &'a TypeProfile, profiles: &'a [TypeProfile]) {
        // The main group spawns at a corner of the duel's cell, so that the duel is within its leash range.
        let group_position = match self.duel {
            Duel::Pane => self.map.get_cell_corner(self.map.pane),
            Duel::Moat => self.map.get_cell_corner(self.map.island),
            Duel::Pair | Duel::Walker => *self.rng.choose(&self.map.crossings),
        };
        for index in 0..1 + self.rng.gen_index(3) {
            self.add_npc(main_profile, group_position + DVec3::Z * 0.7 * index as f64, true);
        }
        for _ in 0..2 {
            let profile = self.rng.choose(profiles);
            let spawn = *self.rng.choose(&self.map.crossings);
            self.add_npc(profile, spawn, false);
        }
    }

    fn add_npc(&mut self, profile: &'a TypeProfile, spawn: DVec3, is_in_main_group: bool) {
        let group = if is_in_main_group { r#"group="band""# } else { "" };
        let type_name = &profile.name;
        let heading = self.rng.gen_index(360);
        let id = format!("{type_name}.{}", self.npcs.len());
        emit!(
            self,
            r#"<npc id="{id}" type="{type_name}" pos="{}" heading="{heading}" {group}/>"#,
            format_point(spawn)
        );
        self.npcs.push(Npc { id, profile, spawn, is_in_main_group });
    }

    fn add_random_phase(&mut self) {
        for player in ["ann", "bob", "cyd"] {
            let position = format_point(self.map.choose_position(&mut self.rng));
            let standing = self.rng.choose(&[-5, -5, 0, 5]);
            let health = self.rng.choose(&["", r#"hp="100""#]);
            emit!(self, r#"<player id="{player}" pos="{position}" standing="{standing}" {health}/>"#);
            let mut time = self.rng.gen_range(0.0, 3.0);
            while time < RANDOM_PHASE_END - 5.0 {
                time += self.add_player_action(player, time);
            }
        }
        for _ in 0..3 {
            self.add_game_event();
        }
        let scripted_npcs = self.join_ids(|npc| npc.profile.attack_response == AttackResponse::Obeys);
        if !scripted_npcs.is_empty() {
            let cue = self.rng.choose(&["attack", "attack", "run"]);
            emit!(
                self,
                r#"<at time="3"><perceive npc="{scripted_npcs}" event="cue" type="{cue}" source="ann"/></at>"#
            );
        }
        emit!(self, r#"<at time="{RANDOM_PHASE_END}"><remove entity="ann, bob, cyd"/></at>"#);
    }

    /// Adds one random action of `player` at `time`. Returns the seconds until the player's next action.
    fn add_player_action(&mut self, player: &str, time: f64) -> f64 {
        let duration = self.rng.gen_range(2.0, 5.0);
        let speed = self.rng.choose(&[0.7, 1.5, 3.0, 6.0]);
        let start_tag = format!(r#"<at time="{time:.2}""#);
        let end = format!("{:.2}", time + duration - 0.1);
        let entity_attribute = format!(r#"entity="{player}""#);
        match self.rng.gen_index(16) {
            0..3 => emit!(self, r#"{start_tag}><roam {entity_attribute} radius="15" speed="{speed}"/></at>"#),
            3..5 => {
                let to = format_point(self.map.choose_position(&mut self.rng));
                emit!(self, r#"{start_tag}><place {entity_attribute} pos="{to}"/></at>"#);
            }
            5..7 => {
                let start = self.rng.choose(&self.npcs).spawn + DVec3::X;
                let from = format_point(start);
                let to = format_point(start + DVec3::Z * self.rng.gen_range(-25.0, 25.0));
                emit!(
                    self,
                    r#"{start_tag}><place {entity_attribute} pos="{from}"/><walk {entity_attribute} to="{to}" speed="{speed}"/></at>"#
                );
            }
            7..13 => {
                let victim = self.choose_npc_id();
                let every = self.rng.choose(&[0.7, 2.0, 9.0]);
                emit!(
                    self,
                    r#"{start_tag} every="{every}" until="{end}"><strike entity="{victim}" by="{player}"/></at>"#
                );
            }
            13 => {
                emit!(
                    self,
                    r#"{start_tag}><hide {entity_attribute} in="locker"/></at><at time="{end}"><unhide {entity_attribute}/></at>"#
                );
                // A grab that started earlier deals its damage when it ends.
                let strikers = self.join_ids(|npc| npc.profile.name != "burrower");
                let hidden = format!(r#"from="{:.2}" to="{end}""#, time + HIDE_TIMEOUT);
                emit!(self, r#"<never command="grab" containing="who={player}" {hidden}/>"#);
                if !strikers.is_empty() {
                    emit!(self, r#"<never npc="{strikers}" hit="{player}" {hidden}/>"#);
                }
            }
            14 => emit!(
                self,
                r#"{start_tag}><kill {entity_attribute}/></at><at time="{end}"><revive {entity_attribute}/></at>"#
            ),
            _ if time > RANDOM_PHASE_END / 2.0 => {
                emit!(self, r#"{start_tag}><remove {entity_attribute}/></at>"#);
                return RANDOM_PHASE_END;
            }
            _ => emit!(self, r#"{start_tag}><noise source="{player}" loudness="2"/></at>"#),
        }
        duration
    }

    /// Adds one random game event: a death, a pause, a door change or friendly fire.
    fn add_game_event(&mut self) {
        let npc = self.choose_npc_id();
        let from = self.rng.gen_range(1.0, RANDOM_PHASE_END - 10.0);
        let start_tag = format!(r#"<at time="{from}">"#);
        let later_tag = format!(r#"<at time="{:.2}">"#, from + 8.0);
        match self.rng.gen_index(4) {
            0 => emit!(
                self,
                r#"{start_tag}<kill entity="{npc}"/></at>{later_tag}<revive entity="{npc}"/></at>"#
            ),
            1 => emit!(self, r#"{start_tag}<pause npc="{npc}"/></at>{later_tag}<unpause npc="{npc}"/></at>"#),
            2 if !self.map.doors.is_empty() => {
                let door = self.rng.choose(&self.map.doors);
                let state = self.rng.choose(&["open", "closed", "locked"]);
                emit!(self, r#"{start_tag}<set_door door="{door}" state="{state}"/></at>"#);
            }
            _ => {
                let a = &self.npcs[0];
                let b = &self.npcs[1];
                if b.is_in_main_group {
                    emit!(self, r#"{start_tag}<strike entity="{}" by="{}" damage="1"/></at>"#, a.id, b.id);
                    emit!(self, r#"<never npc="{}" hit="{}"/>"#, a.id, b.id);
                }
            }
        }
    }

    /// Limits the starts in each `window` seconds.
    fn forbid_flicker(&mut self, from: f64, to: f64, window: f64) {
        for from in (0..((to - from) / window) as usize).map(|index| from + index as f64 * window) {
            for Npc { id, profile, .. } in &self.npcs {
                let to = from + window;
                // A `weeping_angel` starts a behavior whenever a gaze enters or leaves it. Each attack of a horror
                // monster is two starts, and so is each collision of a `Wanderer`. Those exceed the limit only in a
                // long window.
                let counted = match (&profile.name[..], window > FLICKER_WINDOW) {
                    ("weeping_angel", false) => "lurk, seek, attack",
                    ("weeping_angel", true) => "lurk, seek",
                    ("stalker" | "burrower", true) => "patrol, roam, search, investigate, stare",
                    ("Wanderer", true) => "fight, chase",
                    _ => "*",
                };
                emit!(
                    self,
                    r#"<happened npc="{id}" start="{counted}" from="{from}" to="{to}" times="..{MAX_STARTS}"/>"#
                );
            }
        }
    }

    /// A caged player attacks every NPC twice and then stands still. No walking NPC may attack through the glass.
    fn add_cage_phase(&mut self) {
        let npc_ids = self.join_ids(|_| true);
        let position = format_point(self.map.cage);
        emit!(
            self,
            r#"<at time="{RANDOM_PHASE_END}"><player id="caged" pos="{position}" standing="-5"/></at>"#
        );
        emit!(
            self,
            r#"<at time="{}" every="2" until="{}"><strike entity="{npc_ids}" by="caged"/></at>"#,
            RANDOM_PHASE_END + 1.0,
            RANDOM_PHASE_END + 3.0
        );
        self.forbid_flicker(RANDOM_PHASE_END + 5.0, CAGE_PHASE_END, 15.0);
        let walkers = self.join_ids(|npc| !npc.profile.flies);
        if !walkers.is_empty() {
            emit!(self, r#"<never npc="{walkers}" command="attack, strike, grab" containing="caged"/>"#);
            emit!(self, r#"<never npc="{walkers}" hit="caged"/>"#);
        }
        let doors = self.map.doors.join(", ");
        let open_doors =
            if doors.is_empty() { doors } else { format!(r#"<set_door door="{doors}" state="open"/>"#) };
        // The other NPCs are removed, because a monster fights any killer that it has seen, and these NPCs cannot die
        // of damage.
        let other_npcs = self.join_ids(|npc| !npc.is_in_main_group);
        emit!(self, r#"<at time="{CAGE_PHASE_END}"><remove entity="caged, {other_npcs}"/>{open_doors}</at>"#);
        self.npcs.retain(|npc| npc.is_in_main_group);
    }

    /// By the end of this phase, no NPC may be alert or stuck.
    fn add_idle_phase(&mut self) {
        self.forbid_flicker(IDLE_PHASE_END - 30.0, IDLE_PHASE_END, 30.0);
        for Npc { id, profile, spawn, .. } in &self.npcs {
            let calm = format!(r#"npc="{id}" not_running="{ALERT_BEHAVIORS}""#);
            emit!(self, r#"<eventually {calm} from="{}" to="{IDLE_PHASE_END}"/>"#, IDLE_PHASE_END - 20.0);
            match profile.idle_activity {
                IdleActivity::KeepsPost => {
                    emit!(
                        self,
                        r#"<at time="{IDLE_PHASE_END}"><expect npc="{id}" near="{}"/></at>"#,
                        format_point(*spawn)
                    )
                }
                IdleActivity::Roams => emit!(
                    self,
                    r#"<eventually npc="{id}" speed="0.1.." from="{}" to="{IDLE_PHASE_END}"/>"#,
                    IDLE_PHASE_END - 90.0
                ),
                IdleActivity::Rests => {}
            }
        }
    }

    /// Adds a new attacker. A fighting type must hit it, and a fleeing type must move away from it.
    fn add_duel_phase(&mut self) {
        let id = self.npcs[0].id.clone();
        let attack_response = self.npcs[0].profile.attack_response;
        let spawn = self.npcs[0].spawn;
        for Npc { id, .. } in self.npcs.split_off(1) {
            emit!(self, r#"<at time="{IDLE_PHASE_END}"><remove entity="{id}"/></at>"#);
        }
        let format_player = |name, position| {
            format!(r#"<player id="{name}" pos="{}" heading="180" standing="-5"/>"#, format_point(position))
        };
        let format_strikes = |by, delay: f64, every, damage| {
            let time = IDLE_PHASE_END + delay;
            let strike = format!(r#"<strike entity="{id}" by="{by}" damage="{damage}"/>"#);
            format!(r#"<at time="{time}" every="{every}">{strike}</at>"#)
        };
        // The players face +Z, away from the NPC.
        let offset_z = |from: DVec3, meters: f64| from + DVec3::Z * meters;
        let mut npc_position = spawn;
        let (players_xml, strikes_xml) = match self.duel {
            Duel::Pane => {
                npc_position = offset_z(self.map.pane, -0.4);
                (format_player("dee", offset_z(self.map.pane, 0.5)), format_strikes("dee", 0.1, 3.0, 10))
            }
            Duel::Pair => {
                let pair = format_player("dee", offset_z(spawn, 1.0) + DVec3::X * 0.5)
                    + &format_player("eve", offset_z(spawn, 1.0));
                (
                    pair,
                    format_strikes("dee", 0.1, 0.6, 10)
                        + &format_strikes("eve", 0.4, 0.6, 20)
                        + &format_strikes("dee", 0.7, 0.6, 10),
                )
            }
            Duel::Moat => {
                npc_position = offset_z(self.map.island, -6.0);
                let pair = format_player("eve", self.map.island)
                    + &format_player("dee", offset_z(npc_position, 1.0));
                (pair, format_strikes("eve", 0.1, 2.0, 30) + &format_strikes("dee", 1.0, 2.0, 5))
            }
            Duel::Walker => {
                // Some scripted types are slow, and all of them pause between attacks.
                let speeds = if attack_response == AttackResponse::Obeys {
                    &[0.5, 1.5][..]
                } else {
                    &[0.5, 1.5, 2.5, 3.0]
                };
                let speed = self.rng.choose(speeds);
                let to = format_point(offset_z(spawn, 100.0));
                let walk = format!(r#"<walk entity="dee" to="{to}" speed="{speed}"/>"#);
                (
                    format_player("dee", offset_z(spawn, self.rng.gen_range(0.5, 2.0))) + &walk,
                    format_strikes("dee", 0.1, 99.0, 10),
                )
            }
        };
        let npc_position = format_point(npc_position);
        emit!(
            self,
            r#"<at time="{IDLE_PHASE_END}"><place entity="{id}" pos="{npc_position}"/>{players_xml}</at>"#
        );
        emit!(self, "{strikes_xml}");
        match attack_response {
            AttackResponse::Fights => {
                // A `burrower` waits after a grab, so it may hit only once.
                let min_hits = if self.npcs[0].profile.name == "burrower" { 1 } else { 2 };
                emit!(self, r#"<happened npc="{id}" hit="*" from="{IDLE_PHASE_END}" times="{min_hits}.."/>"#);
            }
            AttackResponse::Flees => {
                emit!(
                    self,
                    r#"<eventually npc="{id}" far="{npc_position}" beyond="4" from="{IDLE_PHASE_END}"/>"#
                )
            }
            AttackResponse::Obeys => {
                let cue = format!(r#"<perceive npc="{id}" event="cue" type="attack" source="dee"/>"#);
                emit!(
                    self,
                    r#"<at time="{IDLE_PHASE_END}">{cue}</at><happened npc="{id}" hit="dee" from="{IDLE_PHASE_END}"/>"#
                );
            }
        }
    }
}
