//! Implements `Read` for each field type of the table, from one attribute or from several.

use super::element_context::{ElementContext, ReadScope};
use super::place::get_active_place;
use crate::load::declarations::Kind;
use crate::spec;
use crate::table::{
    BehaviorId, CandidateSets, Choice, Destination, Expr, Facing, FiltersByCost, Flag, HateChange, HateEdit,
    InterestId, LocateFields, Locator, LookAt, MeterId, MotionKind, Name, Obj, Origin, Pc, PlaceBase,
    PlaceName, PlaceRef, Read, StoredPlace, Targets, Text, Time, VarId, WaypointFilter, WaypointFlag,
};

macro_rules! impl_read {
    ($($ty:ty: |$context:ident, $attribute:pat_param| $body:expr;)*) => {$(
        impl Read<ElementContext<'_>> for $ty {
            fn read($context: ElementContext<'_>, $attribute: &'static str) -> Self {
                $body
            }
        }
    )*};
}

impl_read! {
    f64: |context, attribute| context.get_number(attribute).unwrap_or(0.0);
    Time: |context, attribute| context.read_seconds(attribute, 0.01, f64::INFINITY);
    Name: |context, attribute| context.read_label_or_empty(attribute);
    Vec<Name>: |context, attribute| context.read_labels(attribute);
    Text: |context, attribute| context.compile_text_or_empty(attribute);
    Flag: |context, attribute| context.compile_flag(attribute);
    Expr: |context, attribute| context.compile_expr(attribute);
    PlaceRef: |context, attribute| context.compile_place_or_active(attribute);
    PlaceName: |context, attribute| context.compile_place_name(attribute);
    StoredPlace: |context, attribute| match context.get_value(attribute) {
        Some(name) => context.resolve_stored_place(name),
        None => context.get_stored_place(""),
    };
    BehaviorId: |context, attribute| Self::at(context.resolve_id(Kind::Behavior, attribute).unwrap_or(0));
    VarId: |context, attribute| Self::at(context.resolve_id(Kind::Var, attribute).unwrap_or(0));
    MeterId: |context, attribute| Self::at(context.resolve_id(Kind::Meter, attribute).unwrap_or(0));
    InterestId: |context, attribute| Self::at(context.resolve_id(Kind::Interest, attribute).unwrap_or(0));
    Pc: |_site, _| Self(0);
    FiltersByCost: |context, _| read_filters(context);
    Origin: |context, _| context.build_origin();
    bool: |context, attribute| read_switch(context, attribute);
    Choice: |context, attribute| Self(read_choice(context, attribute));
    Vec<LookAt>: |context, attribute| read_look_targets(context, attribute);
    Targets: |context, attribute| read_targets(context, attribute);
    Obj: |context, _| read_obj(context).unwrap_or(Self::Fixed(Locator::ThisNpc));
    MotionKind: |context, _| read_course(context);
    Destination: |context, _| read_destination(context);
    Facing: |context, _| read_facing(context);
    WaypointFilter: |context, _| read_waypoint_filter(context);
    LocateFields: |context, _| read_locate_fields(context);
    HateEdit: |context, _| read_hate_edit(context);
}

impl<'s, T: Read<ElementContext<'s>>> Read<ElementContext<'s>> for Option<T> {
    fn read(context: ElementContext<'s>, attribute: &'static str) -> Self {
        context.get_value(attribute).map(|_| T::read(context, attribute))
    }
}

impl<'s, T: Read<ElementContext<'s>>> Read<ElementContext<'s>> for Box<T> {
    fn read(context: ElementContext<'s>, attribute: &'static str) -> Self {
        Box::new(T::read(context, attribute))
    }
}

/// Returns the index of the keyword in the attribute's list, or 0 if it is invalid.
fn read_choice(context: ElementContext<'_>, attribute: &str) -> usize {
    let word = context.get_keyword(attribute);
    context.get_allowed_keywords(attribute).iter().position(|keyword| Some(*keyword) == word).unwrap_or(0)
}

/// Reads a flag: a boolean, the second of two keywords, or the presence of any other attribute.
fn read_switch(context: ElementContext<'_>, attribute: &str) -> bool {
    match context.spec.find_attribute(attribute).map(|spec| spec.kind) {
        Some(spec::Kind::Bool) => context.is_true(attribute),
        Some(spec::Kind::Keyword(_)) => read_choice(context, attribute) == 1,
        _ => context.has(attribute),
    }
}

fn read_look_targets(context: ElementContext<'_>, attribute: &str) -> Vec<LookAt> {
    let looks = context.get_names(attribute).map(|item| match item.text {
        "interest" => LookAt::Interest,
        "path" => LookAt::Path,
        _ => LookAt::Place(context.lower_place(item)),
    });
    looks.collect()
}

fn read_targets(context: ElementContext<'_>, attribute: &str) -> Targets {
    let words = context.get_keywords(attribute);
    Targets {
        players: words.contains(&"players"),
        npcs: words.contains(&"npcs"),
        corpses: words.contains(&"corpses"),
        items: words.contains(&"items"),
        foes: words.contains(&"foes") || words.contains(&"players"),
        objects: words.contains(&"objects"),
    }
}

fn read_obj(context: ElementContext<'_>) -> Option<Obj> {
    context.check_mutually_exclusive(["obj", "among"]);
    if context.has("among") {
        context.warn_ignored(&["stray", "samples", "static"], "beside `among`");
        let words = context.get_keywords("among");
        let [enemies, allies, hostiles, me] =
            ["enemies", "allies", "hostiles", "self"].map(|side| words.contains(&side));
        return Some(Obj::Fixed(Locator::Among(CandidateSets { enemies, allies, hostiles, this_npc: me })));
    }
    context.require("obj", "What to find. To pick from a side, write `among` instead.");
    let value = context.get_value("obj")?;
    let text = context.lower_text(value);
    let Text::Plain(plain) = &text else {
        return Some(Obj::Template(text));
    };
    let parsed = Locator::parse(plain)
        .map_err(|help| value.make_expected_error("something to locate").help(help).into());
    let mut locator = context.ok_or_report(parsed)?;
    let get_second_field = || value.slice(value.text.split(':').nth(1).unwrap_or("").trim());
    match &mut locator {
        Locator::Interest { id, .. } => {
            *id = context.resolve(Kind::Interest, get_second_field()).map(|(index, _)| InterestId::at(index))
        }
        Locator::Place(place) => {
            context.resolve_stored_place(get_second_field());
            *place = context.get_stored_place(&place.name);
        }
        Locator::Assigned(place) => *place = context.get_stored_place(&place.name),
        _ => {}
    }
    if !matches!(locator, Locator::Interest { .. }) {
        context.warn_ignored(&["stray"], "except on an interest map");
    }
    if !locator.has_candidates() {
        context.warn_ignored(&["best", "skip"], "where there is only one thing to find");
    }
    if !matches!(locator, Locator::Point | Locator::Region) {
        context.warn_ignored(&["samples"], "except with `point` and `region`");
    }
    Some(Obj::Fixed(locator))
}

fn read_filters(context: ElementContext<'_>) -> FiltersByCost {
    let is_ranked = ["among", "best", "skip", "samples"].into_iter().any(|attribute| context.has(attribute));
    let operands = context
        .get_value("where")
        .filter(|_| is_ranked)
        .map(|condition| context.with_read_scope(ReadScope::Candidate).lower_conjuncts(condition));
    let (costly, cheap) = operands.into_iter().flatten().partition(|operand| {
        let mut is_costly = false;
        operand.visit_atoms(&mut |atom| is_costly |= atom.is_costly());
        is_costly
    });
    FiltersByCost { cheap, costly }
}

fn read_course(context: ElementContext<'_>) -> MotionKind {
    if context.spec.name == "navigate" {
        context.check_mutually_exclusive(["to", "away_from"]);
        if let Some(from) = context.compile_place("away_from") {
            context.warn_ignored(&["stop_within", "force"], "beside `away_from`");
            return MotionKind::Away { from, distance: context.compile_expr("distance") };
        }
        context.warn_ignored(&["distance"], "without `away_from`");
    }
    MotionKind::read(context, context.spec.name).unwrap_or(MotionKind::MoveTo(Destination::TribeHome))
}

fn read_destination(context: ElementContext<'_>) -> Destination {
    let Some(coords) = context.get_value("coords") else {
        return Destination::Point {
            x: context.compile_expr("x"),
            y: context.compile_expr("y"),
            z: context.compile_expr("z"),
            sector: context.read_label("sector"),
        };
    };
    context.warn_ignored(&["x", "y", "z", "sector"], "beside `coords`");
    match Locator::parse(&coords.text.into()) {
        Ok(Locator::TribeMemory(name)) => Destination::TribeMemory(name),
        Ok(Locator::TribeHome) => Destination::TribeHome,
        _ => {
            context.report(
                coords
                    .make_expected_error("`tribe:home` or `tribe:memory:NAME`")
                    .help("for a point, use `x`, `y` and `z`"),
            );
            Destination::TribeHome
        }
    }
}

fn read_facing(context: ElementContext<'_>) -> Facing {
    context.check_mutually_exclusive(["type", "to"]);
    if !context.has("type") && !context.has("to") {
        context.report_missing("`type` or `to`");
    }
    let value = context.compile_expr("value");
    let min = context.compile_expr("min");
    let max = context.compile_expr("max");
    let (facing, used): (_, &[&str]) = match context.get_keyword("type") {
        Some("absolute") => (Facing::Absolute(value), &["value"]),
        Some("relative") => (Facing::Relative(value), &["value"]),
        Some("random") => (Facing::Random { min, max }, &["min", "max"]),
        Some("inregion") => (Facing::InRegion { min, max }, &["min", "max"]),
        Some("tribe_home") => (Facing::TribeHome { min, max }, &["min", "max"]),
        Some("locaterotation") => (Facing::LocateRotation, &[]),
        Some("locatedest") => (Facing::Place(get_active_place()), &[]),
        Some(_) => (Facing::Place(PlaceBase::Target.into()), &[]),
        None if context.has("to") => (Facing::Place(context.compile_place_or_active("to")), &[]),
        None => return Facing::LocateRotation,
    };
    for unused in ["value", "min", "max"].into_iter().filter(|attribute| !used.contains(attribute)) {
        context.warn_ignored(&[unused], "on this kind of <rotate>");
    }
    facing
}

fn read_waypoint_filter(context: ElementContext<'_>) -> WaypointFilter {
    let mut filter = WaypointFilter::default();
    for &(name, flag) in WaypointFlag::ALL {
        if let Some(is_present) = context.get_bool(name) {
            filter.require(flag, is_present);
        }
    }
    filter
}

fn read_locate_fields(context: ElementContext<'_>) -> LocateFields {
    let only = context.get_keywords("only");
    let ignore = context.get_keywords("ignore");
    let is_copied = |field| (only.is_empty() || only.contains(&field)) && !ignore.contains(&field);
    LocateFields {
        // Positions are in world coordinates, so there is no sector to copy.
        pos: is_copied("pos"),
        angle: is_copied("angle"),
        waypoint: is_copied("wp"),
        radius: is_copied("radius"),
        target: is_copied("target"),
    }
}

fn read_hate_edit(context: ElementContext<'_>) -> HateEdit {
    let mut switches = ["taunt", "remove", "clear"].into_iter().filter(|switch| context.is_true(switch));
    context.check_mutually_exclusive(["delta", "absolute"].into_iter().chain(switches.clone()));
    if context.is_true("perception") {
        context.check_mutually_exclusive(["of", "perception"]);
    }
    let change = match (
        context.compile_optional_expr("delta"),
        context.compile_optional_expr("absolute"),
        switches.next(),
    ) {
        (_, _, Some("taunt")) => HateChange::Taunt,
        (_, _, Some("remove")) => HateChange::Remove,
        (_, _, Some(_)) => HateChange::Clear,
        (_, Some(absolute), _) => HateChange::Set(absolute),
        (delta, ..) => HateChange::Add(delta.unwrap_or(Expr::constant(0.0))),
    };
    if matches!(change, HateChange::Remove | HateChange::Clear) {
        context.warn_ignored(&["min", "max"], "when the entry is dropped");
    }
    let implied = if context.is_true("perception") { PlaceBase::Perception } else { PlaceBase::Target };
    let whom = context.compile_place("of").unwrap_or_else(|| implied.into());
    HateEdit {
        change,
        min: context.compile_optional_expr("min"),
        max: context.compile_optional_expr("max"),
        entity: whom,
    }
}
