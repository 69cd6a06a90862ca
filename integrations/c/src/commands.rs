//! The tick, its commands, and their outcomes.

use bumpalo::Bump;
use npctype::{Action, Command, EntityId, Failure, Outcome, SpeechStyle, Ticket, Value};

use crate::errors::{Result, npctype_result};
use crate::ffi::{Handle, List, Out, Ptr, Raw, Text, match_raw_enum};
use crate::interpreter::npctype_interpreter;
use crate::space::{
    NPCTYPE_NO_ENTITY, Space, entity_or_none, npctype_entity, npctype_npc, npctype_vec3, parse_duration,
    parse_npc_id, required_entity,
};
use crate::world::{CallbackWorld, npctype_world};

/// What a command asks for. If the game does not support an action that has a ticket, finish it as refused.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum npctype_action {
    /// A value that this version of the interface does not define.
    #[default]
    Unknown = 0,
    /// Stop the action of this ticket.
    Cancel = 1,
    /// Find a path to `point`, follow it at `speed` playing `name`, and finish when on its level and within
    /// `range`. It is sent again when the goal or the speed changes. With a `target`, strike on the way as in an
    /// attack.
    MoveTo = 2,
    /// Move forward at `speed` and `turn_rate` playing `name`, and stop after `duration`. Finish it only if
    /// blocked.
    Advance = 3,
    /// Turn the shorter way to `heading` at `turn_rate`, playing `name`.
    Face = 4,
    /// Play the animation `name`, facing `point` if `has_point`. With a ticket, finish it when the animation ends.
    Animate = 5,
    /// Strike `target` in `stance` whenever it is within `reach`, until cancelled. Finish it only to refuse.
    Attack = 6,
    /// Turn the head to `point`, or straight ahead if `has_point` is false.
    Look = 7,
    /// Until the next steer command, multiply all speeds by `speed_scale`, and add `point` to each corner of a path
    /// except the last.
    Steer = 8,
    /// Jump to `point`.
    Teleport = 9,
    /// Say `text` in `style`, to `target` if there is one.
    Say = 10,
    /// Do the emote `name`, at `target` if there is one.
    Emote = 11,
    /// Show or hide the body, according to `visible`.
    SetVisible = 12,
    /// Perform the declared operation `name` with its `arguments`. Finish it if it has a ticket and no `duration`.
    Custom = 13,
}

/// How a line of speech is presented.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum npctype_speech_style {
    /// Spoken aloud.
    #[default]
    Say = 0,
    /// An action: "Bob waves".
    Me = 1,
    /// A possessive action: "Bob's eyes narrow".
    My = 2,
    /// Narration, with no speaker.
    Narrate = 3,
}

/// Which member of an argument holds its value.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum npctype_value_kind {
    /// A value that this version of the interface does not define.
    #[default]
    Unknown = 0,
    /// `text`
    Text = 1,
    /// `number`
    Number = 2,
    /// `flag`
    Flag = 3,
    /// `position`, and `entity` if it has one.
    Place = 4,
}

/// A parameter of a declared operation.
#[repr(C)]
#[derive(Default)]
pub struct npctype_argument {
    pub name: Text,
    pub text: Text,
    pub number: f64,
    pub entity: npctype_entity,
    pub position: npctype_vec3,
    pub kind: npctype_value_kind,
    pub flag: bool,
    pub reserved: [u64; 1],
}

/// Identifies a command that takes time. An NPC has at most one open ticket. All zero means no ticket.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct npctype_ticket {
    pub npc: npctype_npc,
    /// Unchanged when the same command is sent again.
    pub number: u32,
    /// Incremented when a movement gets another goal. Keep the latest ticket: an outcome for an old goal is
    /// ignored.
    pub aim: u32,
}

/// Something for the game to do. `npctype_action` says which members each action uses; the rest are zero,
/// null or `NPCTYPE_NO_ENTITY`.
#[repr(C)]
#[derive(Default)]
pub struct npctype_command {
    pub npc: npctype_npc,
    /// The NPC's body.
    pub entity: npctype_entity,
    pub ticket: npctype_ticket,
    /// When it was issued within the tick, on the scale of `npctype_get_time`.
    pub time: f64,
    pub action: npctype_action,
    pub point: npctype_vec3,
    pub speed: f32,
    pub range: f32,
    /// Normalized to between 0 and one full turn.
    pub heading: f32,
    /// An angle per second. For an advance, it is added to the heading.
    pub turn_rate: f32,
    /// In seconds.
    pub duration: f64,
    pub target: npctype_entity,
    /// An animation, an emote or an operation. A movement may have none.
    pub name: Text,
    pub text: Text,
    pub stance: Text,
    /// Can be null.
    pub attack_type: Text,
    /// Labelled steps, such as locked doors, that the path must not use.
    pub avoid: Ptr<npctype_entity>,
    pub avoid_count: usize,
    /// In declaration order. An argument with no value and no default is omitted.
    pub arguments: Ptr<npctype_argument>,
    pub argument_count: usize,
    pub reach: f32,
    pub speed_scale: f32,
    pub style: npctype_speech_style,
    pub has_ticket: bool,
    pub has_point: bool,
    pub has_duration: bool,
    /// The path may go over walls.
    pub flying: bool,
    /// The path goes through water.
    pub swimming: bool,
    /// The movement must not enter a safe area, though it may leave one.
    pub avoid_safe_areas: bool,
    /// Bystanders hear the speech too.
    pub is_public: bool,
    pub visible: bool,
    pub reserved: [u64; 3],
}

fn convert_argument(name: &str, value: &Value, space: &Space, arena: &Bump) -> npctype_argument {
    let mut argument =
        npctype_argument { name: Text::copy(arena, name), entity: NPCTYPE_NO_ENTITY, ..Default::default() };
    match *value {
        Value::Text(ref text) => {
            argument.kind = npctype_value_kind::Text;
            argument.text = Text::copy(arena, text);
        }
        Value::Number(number) => {
            argument.kind = npctype_value_kind::Number;
            argument.number = number;
        }
        Value::Bool(flag) => {
            argument.kind = npctype_value_kind::Flag;
            argument.flag = flag;
        }
        Value::Place { position, entity, .. } => {
            argument.kind = npctype_value_kind::Place;
            argument.position = space.point_out(position);
            argument.entity = entity_or_none(entity);
        }
        _ => {}
    }
    argument
}

fn convert_command(command: &Command, space: &Space, arena: &Bump) -> npctype_command {
    let npc = command.npc.to_bits();
    let ticket =
        command.ticket.map(|ticket| npctype_ticket { npc, number: ticket.number(), aim: command.aim });
    let mut converted = npctype_command {
        npc,
        entity: command.entity.0,
        ticket: ticket.unwrap_or_default(),
        has_ticket: ticket.is_some(),
        time: command.at.as_secs_f64(),
        ..Default::default()
    };
    let mut point = None;
    let mut name = None;
    let mut target = None::<EntityId>;
    let mut action_duration = None;
    converted.action = match &command.action {
        Action::Cancel => npctype_action::Cancel,
        Action::MoveTo {
            to,
            speed,
            stop_within,
            anim,
            flying,
            swimming,
            avoid_safe_areas,
            avoid,
            strike,
            ..
        } => {
            if let Some(strike) = strike {
                target = Some(strike.target);
                converted.reach = space.length_out(strike.range);
                converted.stance = Text::copy(arena, &strike.stance);
                converted.attack_type = Text::copy_or_null(arena, strike.attack_type.as_ref());
            }
            point = Some(*to);
            name = anim.as_ref();
            converted.speed = space.length_out(*speed);
            converted.range = space.length_out(*stop_within);
            converted.flying = *flying;
            converted.swimming = *swimming;
            converted.avoid_safe_areas = *avoid_safe_areas;
            converted.avoid =
                Ptr::from_slice(arena.alloc_slice_fill_iter(avoid.iter().map(|entity| entity.0)));
            converted.avoid_count = avoid.len();
            npctype_action::MoveTo
        }
        Action::Advance { speed, turn_rate, duration, anim, avoid_safe_areas, .. } => {
            name = anim.as_ref();
            action_duration = Some(*duration);
            converted.avoid_safe_areas = *avoid_safe_areas;
            converted.speed = space.length_out(*speed);
            converted.turn_rate = space.turn_out(*turn_rate);
            npctype_action::Advance
        }
        Action::Face { heading, rate, anim, .. } => {
            converted.heading = space.heading_out(*heading);
            converted.turn_rate = space.angle_out(*rate);
            name = anim.as_ref();
            npctype_action::Face
        }
        Action::Animate { name: anim, toward, .. } => {
            name = Some(anim);
            point = *toward;
            npctype_action::Animate
        }
        Action::Attack { target: enemy, range, stance, attack_type, .. } => {
            target = Some(*enemy);
            converted.reach = space.length_out(*range);
            converted.stance = Text::copy(arena, stance);
            converted.attack_type = Text::copy_or_null(arena, attack_type.as_ref());
            npctype_action::Attack
        }
        Action::Look { at: look_point, .. } => {
            point = *look_point;
            npctype_action::Look
        }
        Action::Steer { speed_scale, nudge, .. } => {
            converted.speed_scale = *speed_scale;
            point = Some(*nudge);
            npctype_action::Steer
        }
        Action::Teleport { to, .. } => {
            point = Some(*to);
            npctype_action::Teleport
        }
        Action::Say { text, to, public, style, .. } => {
            converted.text = Text::copy(arena, text);
            target = *to;
            converted.is_public = *public;
            converted.style = match style {
                SpeechStyle::Me => npctype_speech_style::Me,
                SpeechStyle::My => npctype_speech_style::My,
                SpeechStyle::Narrate => npctype_speech_style::Narrate,
                _ => npctype_speech_style::Say,
            };
            npctype_action::Say
        }
        Action::Emote { name: emote, target: emote_target, .. } => {
            name = Some(emote);
            target = *emote_target;
            npctype_action::Emote
        }
        Action::SetVisible { visible, .. } => {
            converted.visible = *visible;
            npctype_action::SetVisible
        }
        Action::Custom { name: operation, target: operation_target, args, duration, .. } => {
            name = Some(operation);
            target = *operation_target;
            action_duration = *duration;
            let arguments = arena.alloc_slice_fill_default(args.iter().count());
            for (slot, (name, value)) in arguments.iter_mut().zip(args.iter()) {
                *slot = convert_argument(name, value, space, arena);
            }
            converted.arguments = Ptr::from_slice(arguments);
            converted.argument_count = arguments.len();
            npctype_action::Custom
        }
        _ => npctype_action::Unknown,
    };
    converted.has_point = point.is_some();
    converted.point = point.map(|point| space.point_out(point)).unwrap_or_default();
    converted.has_duration = action_duration.is_some();
    converted.duration = action_duration.unwrap_or_default().as_secs_f64();
    converted.name = Text::copy_or_null(arena, name);
    converted.target = entity_or_none(target);
    converted
}

fn return_commands(list: List<npctype_command>, commands: &[Command], space: &Space, arena: &Bump) {
    list.set(
        arena.alloc_slice_fill_iter(commands.iter().map(|command| convert_command(command, space, arena))),
    );
}

/// Delivers the queued input, advances every NPC by `seconds`, and returns their commands, in order for each NPC.
/// `commands` is valid until the next tick, whatever else is called meanwhile. `world` can be null.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_tick(
    npcs: Handle<npctype_interpreter>,
    seconds: f64,
    world: Ptr<npctype_world>,
    commands: Out<Ptr<npctype_command>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let list = List::new(commands, count, "commands")?;
        let time_step = parse_duration(seconds)?;
        let callback_world = CallbackWorld::new(&world, state.space, &state.map)?;
        state.commands.clear();
        match &state.threads {
            Some(threads) => threads
                .pool
                .install(|| state.npcs.tick_parallel(time_step, &callback_world, &mut state.commands)),
            None => state.npcs.tick(time_step, &callback_world, &mut state.commands),
        }
        return_commands(list, &state.commands, &state.space, state.arenas.reset_arena("tick"));
        Ok(())
    })
}

/// Returns the commands with open tickets, so that the game can restart them after a restore or an import.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_pending_commands(
    npcs: Handle<npctype_interpreter>,
    commands: Out<Ptr<npctype_command>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let list = List::new(commands, count, "commands")?;
        return_commands(
            list,
            &state.npcs.pending_commands(),
            &state.space,
            state.arenas.reset_arena("pending"),
        );
        Ok(())
    })
}

/// The outcome of a command, as the game reports it.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_outcome {
    /// The action completed.
    Done = 0,
    /// The body ran into something.
    Blocked = 1,
    /// There is no path.
    NoPath = 2,
    /// The path ended short of the goal.
    ShortOfGoal = 3,
    /// It cannot be done, for any other reason.
    Refused = 4,
}

fn finish_command(npcs: &mut npctype::Interpreter, ticket: npctype_ticket, outcome: Outcome) -> Result {
    let npc = parse_npc_id(ticket.npc)
        .map_err(|_| crate::errors::Failure::invalid_argument("the command has no ticket"))?;
    npcs.finish_aim(Ticket::new(npc, ticket.number), ticket.aim, outcome);
    Ok(())
}

/// Reports the `outcome` of a command, which takes effect in the next tick. It is ignored if the command was
/// already finished, was cancelled or has another goal, or if its NPC was removed.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_finish(
    npcs: Handle<npctype_interpreter>,
    ticket: npctype_ticket,
    outcome: Raw<npctype_outcome>,
) -> npctype_result {
    npcs.call(|state| {
        let outcome = match_raw_enum!(outcome, npctype_outcome {
            Done => Outcome::Done,
            Blocked => Outcome::Failed(Failure::Blocked),
            NoPath => Outcome::Failed(Failure::NoPath),
            ShortOfGoal => Outcome::Failed(Failure::ShortOfGoal),
            Refused => Outcome::Failed(Failure::Refused),
        });
        finish_command(&mut state.npcs, ticket, outcome)
    })
}

/// Reports that the body has stopped before a labelled step of its path, such as the closed door `entity`. The
/// type's `<step>` runs, and the movement command is then sent again.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_finish_at_step(
    npcs: Handle<npctype_interpreter>,
    ticket: npctype_ticket,
    label: Text,
    entity: npctype_entity,
) -> npctype_result {
    npcs.call(|state| {
        let step = Outcome::Step { label: label.get("label")?.into(), entity: required_entity(entity)? };
        finish_command(&mut state.npcs, ticket, step)
    })
}
