//! Tests of the compiled table. Diagnostics are tested in `tests/suite/loading.rs`.

mod spec;

use std::sync::Arc;

use super::global_symbols::GlobalSymbols;
use super::passes::compile_all;
use super::{Documents, Input, Role};
use crate::Library;
use crate::table::{
    Atom, Block, Builtin, Expr, Instant, Name, NpcType, Op, OpKind, PlaceBase, PlaceModifier, PlaceRef,
    Property, Raise, Scope, Text, Time, VarId,
};

fn load_types(types: &str) -> Library {
    Library::parse("test.xml", &format!("<npctypes>{types}</npctypes>"))
        .unwrap_or_else(|error| panic!("{error}"))
}

fn get_type<'l>(library: &'l Library, name: &str) -> &'l NpcType {
    library.table().get(library.table().find(name).unwrap())
}

fn compile_type(body: &str) -> NpcType {
    get_type(&load_types(&format!("<npctype name='T'>{body}</npctype>")), "T").clone()
}

fn compile_script(ops: &str) -> Vec<Op> {
    compile_type(&format!("<behavior name='b'>{ops}</behavior>")).behaviors[0].script.clone()
}

fn get_duration(op: &Op) -> &Expr {
    let OpKind::Wait { duration, .. } = &op.kind else { panic!("{op:?} is no wait") };
    duration
}

fn collect_atoms(expr: &Expr) -> Vec<Atom> {
    let mut atoms = Vec::new();
    expr.visit_atoms(&mut |atom| atoms.push(atom.clone()));
    atoms
}

fn format_control_flow(ops: &str) -> String {
    let format_op = |op: &Op| match &op.kind {
        OpKind::Open { block, end } => match **block {
            Block::Try { recover } => format!("try..{}!{}", end.0, recover.0),
            Block::Guard { .. } => format!("guard..{}", end.0),
            _ => format!("block..{}", end.0),
        },
        OpKind::End => "end".into(),
        OpKind::Branch { otherwise, .. } => format!("else>{}", otherwise.0),
        OpKind::Jump(to) => format!("jump>{}", to.0),
        _ => "op".into(),
    };
    compile_script(ops).iter().map(format_op).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_shipped_types_load_without_a_warning() {
    assert_eq!(Library::shipped().warnings().iter().map(ToString::to_string).collect::<String>(), "");
}

#[test]
fn user_symbol_shadows_shipped_symbol_only_in_user_files() {
    let parse = |xml: &str, sources| {
        let input = Input { name: "f.xml".into(), bytes: xml.into(), role: Role::Types, layer: 0 };
        Documents::parse(vec![input], sources, Default::default())
    };
    let shipped = parse(
        "<npctypes><formula name='pace' value='1'/><npctype name='Base' think='1'/>
           <npctype name='Heir' parent='Base' vel='pace'/></npctypes>",
        Default::default(),
    );
    let user = parse(
        "<npctypes><formula name='pace' value='2'/><npctype name='Base' think='2'/><npctype name='First'/>
           <npctype name='Mine' parent='Base' vel='pace'/><npctype name='Theirs' parent='First, Heir'/></npctypes>",
        shipped.sources.clone(),
    );
    let mut globals = GlobalSymbols::new(1);
    let base = compile_all(&shipped, &mut globals, Default::default()).unwrap();
    let table = compile_all(&user, &mut globals, base.table).unwrap().table;
    let settings = |name| {
        let settings = &table.get(table.find(name).unwrap()).settings;
        (settings.think.seconds(), settings.vel.as_ref().and_then(Expr::as_constant))
    };
    assert_eq!(["Base", "Mine"].map(settings), [(2.0, None), (2.0, Some(2.0))]);
    assert_eq!(["Heir", "Theirs"].map(settings), [(1.0, Some(1.0)); 2]);
}

#[test]
fn blocks_become_a_flat_list_with_forward_jumps() {
    let chain = "<if test='hp'><nop/></if><elif test='mana'><nop/></elif><else><nop/></else><nop/>";
    assert_eq!(format_control_flow(chain), "else>3 op jump>7 else>6 op jump>7 op op");
    assert_eq!(format_control_flow("<if test='hp'><nop/></if><if test='hp'/>"), "else>2 op else>3");
    assert_eq!(format_control_flow("<try><nop/></try><nop/>"), "try..2!3 op end op");
    assert_eq!(format_control_flow("<try><nop/></try><catch><nop/></catch>"), "try..2!4 op end jump>5 op");
}

#[test]
fn guard_wraps_its_operation_but_not_the_catch_block() {
    assert_eq!(
        format_control_flow("<wait duration='9' timeout='1'/><sit until='hp'/>"),
        "guard..2 op end guard..5 op end"
    );
    assert_eq!(format_control_flow("<loop until='hp'><nop/></loop>"), "guard..4 block..3 op end end");
    assert_eq!(
        format_control_flow("<try timeout='1'><nop/></try><catch><nop/></catch>"),
        "try..4!6 guard..3 op end end jump>7 op"
    );
}

#[test]
fn override_keeps_its_index_and_other_members_are_shared() {
    let library = load_types(
        "<npctype name='Child' parent='Base'><behavior name='c'><nop/></behavior>
           <behavior name='a' initial='7'><nop/></behavior></npctype>
         <npctype name='Base' think='1'><behavior name='a'><nop/></behavior><behavior name='b'><nop/></behavior></npctype>",
    );
    let child = get_type(&library, "Child");
    let base = get_type(&library, "Base");
    let behaviors: Vec<_> = child
        .behaviors
        .iter()
        .map(|behavior| (&*behavior.name, &*behavior.origin.declared_in, behavior.initial))
        .collect();
    assert_eq!(behaviors, [("a", "Child", 7.0), ("b", "Base", 0.0), ("c", "Child", 0.0)]);
    assert!(Arc::ptr_eq(&child.behaviors[1], &base.behaviors[1]));
    assert_eq!(child.settings.think, Time::from_millis(1000));
}

#[test]
fn shared_ancestor_does_not_revert_overrides_of_first_parent() {
    let library = load_types(
        "<npctype name='Root' think='1'><var name='v' value='1'/><react event='e'/></npctype>
         <npctype name='Left' parent='Root' think='2'><var name='v' value='2'/></npctype>
         <npctype name='Right' parent='Root' flies='yes'/>
         <npctype name='Both' parent='Left, Right'/>",
    );
    let both = get_type(&library, "Both");
    assert_eq!((both.vars[0].value.as_constant(), both.reactions.len()), (Some(2.0), 1));
    assert_eq!((both.settings.think, both.settings.flies), (Time::from_millis(2000), true));
    assert!(library.warnings().is_empty());
}

#[test]
fn second_parent_gets_new_ids_and_keeps_its_name_resolution() {
    let library = load_types(
        "<npctype name='A'><var name='hour' value='1'/><behavior name='a'><nop/></behavior></npctype>
         <npctype name='B'><var name='v' value='2'/><react event='e' behavior='b'/>
           <behavior name='b'><wait duration='v'/><wait duration='hour'/></behavior></npctype>
         <npctype name='C' parent='A,B'/><npctype name='D' parent='A,B'/>",
    );
    let child = get_type(&library, "C");
    assert_eq!(child.reactions[0].behaviors, [child.find_behavior("b").unwrap()]);
    assert_eq!(get_duration(&child.behaviors[1].script[0]), &Expr::slot(1));
    assert_eq!(get_duration(&child.behaviors[1].script[1]), &Expr::atom(Atom::Builtin(Builtin::Hour)));
    assert!(Arc::ptr_eq(&child.behaviors[1], &get_type(&library, "D").behaviors[1]));
}

#[test]
fn reaction_overrides_inherited_one_with_same_canonical_form() {
    let deltas = |parent: &str, child: &str| -> Vec<f64> {
        let library = load_types(&format!(
            "<npctype name='P'><behavior name='a'><nop/></behavior><behavior name='b'><nop/></behavior>{parent}</npctype>
             <npctype name='C' parent='P'>{child}</npctype>"
        ));
        let delta = |raise: &Raise| if let Raise::Delta(delta) = raise { delta.as_constant() } else { None };
        get_type(&library, "C").reactions.iter().filter_map(|reaction| delta(&reaction.raise)).collect()
    };
    let react = |attributes: &str, delta: u8| {
        format!("<react event='e' behavior='a,b' delta='{delta}' {attributes}/>")
    };
    let equivalent = "<react condition='hp>1 &amp;&amp; (mana)' range='5.0' when_dead='TRUE' restart='no'
                          behavior='b, a' delta='2' weight='3' event='e'/>";
    assert_eq!(deltas(&react("range='5' when_dead='yes' condition='hp > 1 and mana'", 1), equivalent), [2.0]);
    assert_eq!(deltas(&react("range='5'", 1), &react("range='6'", 2)), [1.0, 2.0]);
    assert_eq!(deltas(&react("", 1), &(react("", 2) + &react("", 3))), [2.0, 3.0]);
    assert_eq!(
        deltas(&[react("", 1), react("", 2), react("type='t'", 4)].concat(), &react("", 3)),
        [3.0, 4.0]
    );
}

#[test]
fn classic_deltas_apply_only_to_the_reactions_written_there() {
    let library = load_types(
        "<npctype name='New'><behavior name='b'><nop/></behavior><react event='c' behavior='b' delta='-1'/></npctype>
         <npctype name='Old' parent='New' deltas='classic'>
           <react event='a' behavior='b' delta='0'/><react event='b' behavior='b' delta='-1'/></npctype>
         <npctype name='None'/><npctype name='Mixed' parent='None, Old'/>",
    );
    let raises: Vec<_> =
        get_type(&library, "Mixed").reactions.iter().map(|reaction| reaction.raise.clone()).collect();
    assert_eq!(raises, [Raise::Delta(Expr::constant(-1.0)), Raise::Guaranteed, Raise::Nothing]);
}

#[test]
fn a_decision_merges_with_the_one_that_it_inherits() {
    let library = load_types(
        "<npctype name='P'><decision name='d' required='0.5' max='3'>
           <priority name='a' vote='1'/><priority name='b' vote='hate'/></decision></npctype>
         <npctype name='C' parent='P'><decision name='d' max='4'>
           <priority name='c' vote='age(it)'/><priority name='a' vote='2'/></decision></npctype>",
    );
    let child = get_type(&library, "C");
    let decision = &child.decisions[0];
    let votes: Vec<_> =
        decision.priorities.iter().map(|priority| (&*priority.name, priority.vote.as_constant())).collect();
    assert_eq!(votes, [("a", Some(2.0)), ("b", None), ("c", None)]);
    assert_eq!((decision.required.as_constant(), decision.max.as_constant()), (Some(0.5), Some(4.0)));
}

#[test]
fn variables_keep_their_scope_and_are_sorted_by_dependency() {
    let library = load_types(
        "<npctype name='P'><var name='a' value='1'/><var name='b' value='2' scope='group'/></npctype>
         <npctype name='C' parent='P'><var name='a' value='b * 2'/><var name='b' from='c' to='9'/><var name='c' value='3'/></npctype>",
    );
    let child = get_type(&library, "C");
    assert_eq!(child.var_order, [VarId(2), VarId(1), VarId(0)]);
    assert_eq!(child.vars[1].scope, Scope::Group);
    assert_eq!(collect_atoms(&child.vars[0].value), [Atom::SharedVar(VarId(1))]);
}

#[test]
fn formula_is_inlined_in_scope_of_using_type_without_parameters() {
    let library = load_types(
        "<formula name='twice' value='2 * v'/><formula name='all night' value='twice + 1'/>
         <npctype name='T'><var name='u' value='0'/><var name='v' value='1'/>
           <routine name='r'><param name='v'/><wait duration='all night'/><wait duration='v'/></routine>
           <behavior name='b'><wait duration='2 * v + 1'/></behavior></npctype>",
    );
    let ty = get_type(&library, "T");
    assert_eq!(get_duration(&ty.routines[0].script[0]), get_duration(&ty.behaviors[0].script[0]));
    assert_eq!(collect_atoms(get_duration(&ty.routines[0].script[1])), [Atom::Param(0)]);
}

#[test]
fn planeshift_aliases_lower_to_the_native_expressions() {
    let lowered =
        |text: &str| get_duration(&compile_script(&format!("<wait duration=\"{text}\"/>"))[0]).clone();
    for (alias, native) in [
        ("NPC:HP / NPC:MaxHP", "hp / max_hp"),
        ("Target:Mana", "stat(target, 'mana')"),
        ("NPCClient:gameHour", "hour"),
        ("$run + $Walk", "run_speed + walk_speed"),
        ("1.0+$race_size", "1 + stat(self, 'race_size')"),
        ("1:30", "90 * minute_length"),
    ] {
        assert_eq!(lowered(alias), lowered(native), "{alias}");
    }
    assert_eq!(collect_atoms(&lowered("$NBUFFER[Rest]")), [Atom::Expanded("$NBUFFER[Rest]".into())]);
}

#[test]
fn place_written_anywhere_in_type_is_in_scope() {
    let ty = compile_type(
        "<behavior name='b'><wait duration='age(predicted(Seen)) + age(Threat) + age(home)'/></behavior>
         <sight/><react event='e' remember='Threat'/>
         <routine name='r'><loop><locate obj='point' destination='home'/></loop></routine>",
    );
    let age = |name: &str, aspect| {
        let ids = ["Active", "Step", "ownbuffer", "building_spot", "Seen", "Threat", "home"];
        let id = ids.iter().position(|place| *place == name).map(crate::table::PlaceId::at);
        Atom::Property(
            Property::Age,
            PlaceRef {
                base: PlaceBase::Named(crate::table::StoredPlace { id, name: name.into() }),
                modifier: aspect,
            },
        )
    };
    let expected = [
        age("Seen", PlaceModifier::Predicted),
        age("Threat", PlaceModifier::None),
        age("home", PlaceModifier::None),
    ];
    assert_eq!(collect_atoms(get_duration(&ty.behaviors[0].script[0])), expected);
}

#[test]
fn only_text_with_a_variable_is_expanded() {
    let compile_text = |text: &str| {
        let ty = compile_type(&format!(
            "<var name='cry' text='Oi'/><behavior name='b'><talk text='{text}'/></behavior>"
        ));
        let OpKind::Instant(op) = &ty.behaviors[0].script[0].kind else { panic!() };
        let Instant::Talk { text, .. } = &**op else { panic!() };
        text.clone()
    };
    assert_eq!(compile_text("That is $5."), Text::Plain("That is $5.".into()));
    assert_eq!(compile_text("${cry}"), Text::Var(crate::table::TextId(0), "cry".into()));
    for template in ["${cry}!", "$name_home", "$LOCATION[Active.targetName]"] {
        assert_eq!(compile_text(template), Text::Template(Name::new(template)));
    }
}

#[test]
fn fingerprint_depends_on_content_and_not_on_formatting() {
    let get_fingerprint = |definitions: &str, behavior: &str| {
        get_type(&load_types(&format!("{definitions}<npctype name='T'>{behavior}</npctype>")), "T").behaviors
            [0]
        .origin
        .fingerprint
    };
    let instant = "<operation name='dig'/>";
    let timed = "<operation name='dig' timed='yes'/>";
    let plain = get_fingerprint(instant, "<behavior name='b' initial='1'><dig/></behavior>");
    assert_eq!(
        plain,
        get_fingerprint(instant, "\n<behavior initial=\" 1 \"\n name='b'><!-- c --> <dig></dig></behavior>")
    );
    assert_ne!(plain, get_fingerprint(instant, "<behavior name='b' initial='2'><dig/></behavior>"));
    assert_ne!(plain, get_fingerprint(timed, "<behavior name='b' initial='1'><dig/></behavior>"));
}

#[test]
fn reaction_identity_matches_the_hash_stored_in_saves() {
    let ty = compile_type("<react event='e' range='5' condition='hp > 1' weight='1'><nop/></react>");
    assert_eq!(
        ty.reactions[0].identity,
        crate::table::hash_name("\0<react\0condition=(hp>1)\0event=e\0range=5\0<nop\0>\0>")
    );
}
