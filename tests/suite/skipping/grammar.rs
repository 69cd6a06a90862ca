//! Random scenarios that use every mechanism, expanded from a grammar.
//!
//! In a production, `{name}` expands a rule, `{name?}` does so half of the time, `{name??}` a fifth of the time, and
//! `{name*N}` up to N times.

use rand_core::RngCore;
use rand_pcg::Pcg32;

pub const TYPE_NAMES: [&str; 3] = ["A", "B", "C"];

#[rustfmt::skip]
const RULES: &[(&str, &[&str])] = &[
    ("type", &TYPE_NAMES),
    ("behavior", &["b0", "b1", "b2"]),
    ("event", &["e0", "e1", "e2"]),
    ("npc", &["n0", "n1", "n2", "n3"]),
    ("player", &["p0", "p1"]),
    ("character", &["{npc}", "{player}"]),
    ("group", &["red", "blue"]),
    ("tag", &["light", "dark"]),
    ("seconds", &["0", "0.01", "0.13", "0.2", "0.5", "1", "1.37", "3", "60"]),
    ("interval", &["0.1", "0.25", "0.5", "2"]),
    ("range", &["3", "8", "20", "45"]),
    ("amount", &["10", "25", "100", "-40"]),
    ("coordinate", &["-24", "-11", "-5", "-2", "0", "1", "3", "7", "15", "28"]),
    ("position", &["{coordinate},0,{coordinate}", "{coordinate},0,{coordinate}", "{coordinate},0,{coordinate}", "2,3,-2"]),
    ("place", &["Goal", "Active", "spawn", "target", "enemy", "leader", "perception", "Seen", "Heard"]),

    ("test", &["{atom}", "{atom}", "{atom} and {atom}", "{atom} or {atom}", "not ({atom})"]),
    ("atom", &[
        "flag > 0", "flag > 0", "reached(mood, low)", "reached(mood, high)", "running({behavior})", "enemies > 0",
        "reached(alarm, high)", "need({behavior}) > 40.0005", "mood > 0.5005", "shared > 1", "now > 3.005",
        "random() > 0.7", "has_target", "has_leader", "is_leader", "leader_behavior == 'b1'", "known({place})",
        "6 > distance({place})", "visible({place})", "hp > 50", "word == 'yes'", "hate > 12", "amount > 1",
    ]),
    ("filter", &["is(it, '{tag}')", "hostile(it)", "visible(it)", "distance(it) > 2", "flag == 0", "reachable(it)"]),

    // Types.
    ("definition", &[
        "{think?}{margin??}{safe_areas}{tags?}{vel??}>
          <var name='flag' value='0'/><var name='word' text='no'/><var name='shared' value='0' scope='group'/>
          <place name='Goal'/><place name='Seen'/><place name='Heard'/>
          <meter name='mood' {rate?}{hold??}><level name='low' at='0.3005'/><level name='high' at='0.7005' leave='0.5005'/></meter>
          <meter name='alarm' scope='group' rate='-0.1'><level name='high' at='0.5005'/></meter>
          {sight?}{second_sight??}{hearing?}{other_sense??}{regard?}{hate??}{voice??}{footsteps??}
          <behavior name='b0' initial='20' {behavior_attributes}>{script}</behavior>
          <behavior name='b1' {behavior_attributes}>{script}</behavior>
          <behavior name='b2' {behavior_attributes}>{script}</behavior>
          {first_conditional?}{second_conditional??}{first_trigger?}{second_trigger??}{reaction*6}
        ",
    ]),
    ("think", &[" think='0.07'", " think='0.5'", " think='2'"]),
    ("margin", &[" preemption_margin='0'", " preemption_margin='40'"]),
    ("safe_areas", &["", " safe_areas='ignore'", " safe_areas='ignore'"]),
    ("tags", &[" tags='{tag}'"]),
    ("vel", &[" vel='1'", " vel='3'"]),
    ("rate", &["rate='0.17'", "rate='-0.23'", "rate=\"if({atom}, 0.31, -0.11)\""]),
    ("hold", &[" hold='{seconds}'"]),
    ("regard", &["<regard tag='{tag}' standing='-1'/>", "<regard tag='{tag}' standing='if(flag > 0, -1, 1)'/>"]),
    ("hate", &["<hate fade='3'/>", "<hate fade=\"if({atom}, 5, 0)\" switch_near='1.1'/>"]),
    ("voice", &["<voice every='2' chance='0.5'><lines><line text='one'/><line text='two'/></lines></voice>"]),
    ("footsteps", &["<footsteps loudness='0.5'/>"]),
    ("sense_attributes", &[" range='{range}' interval='{interval}'{enabled??}{accept??}{memory?}", " range=\"if({atom}, 5, 25)\""]),
    ("enabled", &[" enabled=\"{test}\""]),
    ("accept", &[" accept=\"{filter}\""]),
    ("memory", &[" memory='0.5'", " memory='3'"]),
    ("targets", &["players", "players", "npcs", "foes", "players, npcs, items, corpses"]),
    ("sight", &[
        "<sight targets='{targets}' {sight_attribute?}{sense_attributes}/>",
        "<sight targets='players, npcs' fov='360' accept='same(it, enemy) or same(it, leader)'/>",
    ]),
    ("second_sight", &["<sight name='aim' targets='{targets}' accept=\"in_sight(it) and {filter}\" remember='Aim'/>","<sight name='wide' targets='{targets}' fov='300' remember='Wide'{sense_attributes}/>"]),
    ("sight_attribute", &["fov='200'", "identify='0.6'", "notice='4'", "best='distance(it)'", "familiar='1'", "neck='60'"]),
    ("hearing", &["<hearing{sense_attributes}/>"]),
    ("other_sense", &[
        "<smell corpse_delay='0.5'{sense_attributes}/>", "<proximity targets='{targets}'{sense_attributes}/>",
        "<watched{sense_attributes}/>", "<neighbours avoid_within='2'{sense_attributes}/>",
    ]),
    ("behavior_attributes", &["{growth??}{decay??}{completion?}{resume?}{ending?}{limit??}{when_dead??}{interrupt??}"]),
    ("growth", &[" growth='7'", " growth='23'", " growth='-3'"]),
    ("decay", &[" decay='3'", " decay='17'"]),
    ("completion", &[" completion_decay='-1'", " completion_decay='10'"]),
    ("resume", &[" resume='yes'"]),
    ("ending", &[" loop='yes'", " loop='yes'", " loop='yes'", " then='{behavior}'"]),
    ("limit", &[" max='75'", " min='5'"]),
    ("when_dead", &[" when_dead='yes'"]),
    ("interrupt", &[" interrupt='{event}'"]),
    ("conditional_attributes", &[" when=\"{test}\"{finish??}{retry??}{resume??}"]),
    ("first_conditional", &["<behavior name='c0'{conditional_attributes}>{script}</behavior>"]),
    ("second_conditional", &["<behavior name='c1' need='60'{conditional_attributes}>{script}</behavior>"]),
    ("finish", &[" finish='yes'"]),
    ("retry", &[" retry='{seconds}'"]),
    ("trigger_attributes", &["{while?} first='{seconds}'{when?}{every?}{raise??}"]),
    ("first_trigger", &["<trigger name='t0'{trigger_attributes}>{instant}</trigger>"]),
    ("second_trigger", &["<trigger name='t1'{trigger_attributes}>{instant}</trigger>"]),
    ("while", &[" while=\"{test}\""]),
    ("when", &[" when=\"{test}\""]),
    ("every", &[" every='{seconds}'"]),
    ("raise", &[" behavior='{behavior}'", " behavior='{behavior}' delta='{amount}'", " behavior='{behavior}' absolute='{amount}'"]),
    ("reaction", &[
        "<react event='{stimulus}'{raise?}{reaction_attribute??}>{instant?}</react>",
        "<react event='{stimulus}'{raise}/>",
        "<react event='damage' weight='1'{raise?}/>",
    ]),
    ("stimulus", &[
        "{event}", "{event}", "{event}", "seen", "noticed", "lost", "faded", "heard", "heard", "smelled", "near",
        "watched", "mood", "alarm", "death", "attack", "player nearby", "player anyrange", "item adjacent",
        "location sensed", "tribe_home:actor_entered", "tribe_home:living", "collision",
    ]),
    ("reaction_attribute", &[
        " cooldown='{seconds}'", " condition=\"{test}\"", " remember='Goal'", " range='{range}'", " when_dead='yes'",
        " only_interrupt='{behavior}'",
    ]),

    // Scripts.
    ("script", &["{operation*2}{timed}{operation?}", "{operation*3}", "<wait duration='60'/>"]),
    ("operation", &["{timed}", "{timed}", "{instant}", "{instant}", "{block}"]),
    ("block", &[
        "<loop iterations='2'{guard??}>{operation}{timed}</loop>",
        "<while test=\"{test}\">{timed}</while>",
        "<if test=\"{test}\">{operation}</if>",
        "<try{guard??}>{operation}{operation}</try>",
        "<with name='flag' value='1'>{timed}</with>",
        "<locate obj='seat' destination='Goal'/><using of='Goal' as='sit'>{timed}</using>",
        "<locate obj='seat' destination='Goal'/><claim of='Goal' as='mine' for='2'/>",
    ]),
    ("guard", &[" timeout='{seconds}'", " until=\"{test}\""]),
    ("timed", &[
        "<wait duration='{seconds}'{guard??}/>", "<wait duration='{seconds}' random='1'/>", "<wait duration='2'/>",
        "<moveto x='{coordinate}' z='{coordinate}'{movement?}{guard??}/>", "<moveto x='{coordinate}' z='{coordinate}'/>",
        "<navigate to='{place}'{movement?}/>", "<navigate away_from='{place}' distance='6'/>",
        "<engage range='2'/>", "<melee seek_range='20'/>", "<chase type='nearest_player' range='20'/>",
        "<rotate type='relative' value='100' ang_vel='90'/>", "<animate name='wave'/>", "<move duration='1' vel='2'/>",
    ]),
    ("movement", &[" vel='2'", " vel='1 + flag'", " vel='3' ramp='1'", " look='Seen'"]),
    ("instant", &[
        "<set name='flag' value='1 - flag'/>", "<set name='flag' value='1 - flag'/>", "<set name='word' text='yes'/>",
        "<set name='shared' value='shared + 1'/>", "<feed meter='mood' amount='0.3'/>", "<set name='mood' value='0.1'/>",
        "<feed meter='alarm' amount='0.4'/>", "<percept event='{event}'{delayed?}/>",
        "<percept event='{event}' target='others' about='{place}'/>", "<percept event='{event}' target='all' range='{range}' delayed='0.5'/>",
        "<noise loudness='1'/>", "<emote cmd='nod'/>", "<talk text='$perception_type' target='no'/>",
        "<look at='{place}' for='1'/>", "<look at='{place}'/>", "<hate_list of='{place}' delta='5'/>",
        "<locate obj='point' range='8' destination='Goal'/>", "<locate obj='player' where=\"{filter}\"/>",
        "<locate among='hostiles' best='distance(it)' destination='Goal'/>", "<locate obj='target'/>",
        "<if test='random() > 0.8'><change_brain brain='{type}'/></if>",
    ]),
    ("delayed", &[" delayed='{seconds}'"]),

    // The world.
    ("settings", &["{step?}{rays?}{timeout??}"]),
    ("step", &[" step='0.016'", " step='0.1'", " step='0.33'"]),
    ("rays", &[" ray_budget='2'", " ray_budget='8' path_budget='1'", " ray_delay='2'", ""]),
    ("timeout", &[" command_timeout='2'"]),
    ("map", &["{floors?}{wall*2}{safe_area??}{home?}"]),
    ("floors", &["<floor from='-60,0,-60' to='60,0,60'/><floor from='-4,3,-4' to='4,3,4'/><ramp from='13,0,0' to='4,3,0' width='2'/>"]),
    ("wall", &["<wall from='{coordinate},0,-9' to='{coordinate},0,9' height='2.5'/>"]),
    ("safe_area", &["<safe_area id='camp' pos='{position}' radius='4'/>"]),
    ("home", &["<group id='red' home='{position}' radius='9'/>"]),
    ("npc_attributes", &[" type='{type}' pos='{position}' hp='100'{membership?}"]),
    ("membership", &[" group='{group}'"]),
    ("cast", &[
        "<npc id='n0'{npc_attributes}/><npc id='n1'{npc_attributes}{leader?}/>
         {padding?}<npc id='n2' type='{type}' pos='{position}' group='red'/><npc id='n3' type='{type}' pos='{position}' group='blue'/>
         <player id='p0' pos='{position}' standing='-1' hp='60'{tags?}/><player id='p1' pos='{position}'/>
         <item id='coin' type='coin' pos='{position}'/><location id='seat' type='seat' pos='{position}'/>{crowd??}",
    ]),
    // The padding moves the later NPCs to another page, and so to another thread.
("padding", &["<object id='padding' type='rock' count='520' pos='-4000,0,0'/>"]),
("leader", &[" leader='n0'"]),
    ("crowd", &["<npc id='extra' type='Extra' count='110' spread='25'/>"]),
    ("direction", &[
        "<perceive npc='{npc}' event='{event}' source='{character}'/>", "<perceive npc='{npc}' event='{event}' pos='{position}'/>",
        "<broadcast event='{event}' group='{group}'/>", "<strike entity='{npc}' by='{player}' damage='15'/>",
        "<place entity='{character}' pos='{position}'/>", "<walk entity='{player}' to='{position}' speed='4'/>",
        "<place entity='{player}' pos='500,0,0'/>", "<noise pos='{position}' loudness='1.5' kind='crash'/>",
        "<sound entity='coin' volume='1'/>", "<kill entity='{character}'/>", "<revive entity='{character}'/>",
        "<pause npc='{npc}'/>", "<unpause npc='n0, n1, n2, n3'/>", "<sleep npc='{npc}'/>", "<wake npc='n0, n1, n2, n3'/>",
        "<set entity='{npc}' detail='1'/>", "<set entity='{npc}' detail='7'/>", "<set entity='{npc}' type='{type}'/>",
        "<set entity='{npc}' group='{group}'/>", "<set entity='n2' leader='n3'/>", "<set entity='{player}' tags='{tag}'/>",
        "<set entity='{player}' invisible='yes'/>", "<force npc='{npc}' behavior='{behavior}'/>",
        "<write npc='{npc}' vars='flag=1'/>", "<write npc='{npc}' meters='mood=0.65'/>", "<remove entity='p1'/>",
        "<reload path='edited.xml'/>", "<reload path='types.xml'/>", "<probe npc='n0, n1, n2, n3'/>",
    ]),
];

/// The parts of one random scenario.
pub struct RandomScenario {
    /// For each of [`TYPE_NAMES`], the text from after its name to before its end tag.
    pub definitions: Vec<String>,
    /// The same after a hot reload.
    pub edited_definitions: Vec<String>,
    pub settings: String,
    /// The map, the entities and the `<at>` elements.
    pub content: String,
}

struct Generator(Pcg32);

impl Generator {
    fn gen_index(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn expand(&mut self, production: &str) -> String {
        let mut text = String::new();
        let mut rest = production;
        while let Some((literal, tail)) = rest.split_once('{') {
            let (reference, after) = tail.split_once('}').expect("each `{` is closed");
            let name_length = reference.find(['?', '*']).unwrap_or(reference.len());
            let (name, quantifier) = reference.split_at(name_length);
            let count = match quantifier {
                "" => 1,
                "?" => self.gen_index(2),
                "??" => usize::from(self.gen_index(5) == 0),
                _ => self.gen_index(quantifier[1..].parse::<usize>().expect("a count follows `*`") + 1),
            };
            let (_, productions) =
                RULES.iter().find(|rule| rule.0 == name).unwrap_or_else(|| panic!("no rule `{name}`"));
            text += literal;
            for _ in 0..count {
                let index = self.gen_index(productions.len());
                text += &self.expand(productions[index]);
            }
            rest = after;
        }
        text + rest
    }

    /// Rewrites nothing, a setting, the triggers or the whole definition.
    fn edit_definition(&mut self, definition: &str) -> String {
        match self.gen_index(5) {
            0 => definition.into(),
            1 if !definition[..definition.find('>').unwrap()].contains("vel=") => {
                format!(" vel='2.5'{definition}")
            }
            1 | 2 => definition.replace("duration='", "duration='0.1 + "),
            3 => remove_elements(definition, "trigger"),
            _ => self.expand("{definition}"),
        }
    }
}

fn remove_elements(text: &str, name: &str) -> String {
    let end_tag = format!("</{name}>");
    let mut text = text.to_string();
    while let (Some(start), Some(end)) = (text.find(&format!("<{name} ")), text.find(&end_tag)) {
        text.replace_range(start..end + end_tag.len(), "");
    }
    text
}

pub const DURATION_SECONDS: usize = 10;

pub fn generate_scenario(seed: u64) -> RandomScenario {
    let mut generator = Generator(Pcg32::new(seed, 0));
    let definitions: Vec<_> = TYPE_NAMES.iter().map(|_| generator.expand("{definition}")).collect();
    let edited_definitions =
        definitions.iter().map(|definition| generator.edit_definition(definition)).collect();
    let mut content = generator.expand("{map}\n{cast}\n");
    for _ in 0..20 {
        let time = generator.gen_index(DURATION_SECONDS * 20) as f64 / 20.0;
        content += &format!("<at time='{time}'>{}</at>\n", generator.expand("{direction}{direction??}"));
    }
    RandomScenario { definitions, edited_definitions, settings: generator.expand("{settings}"), content }
}
