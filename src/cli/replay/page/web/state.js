// The view state, and helpers that all other files use.

/**
 * The decoded recording. A served page replaces it when the server has a newer one.
 * @type {Run}
 */
let run;

const state = {
  /** The playback time, which advances continuously. */
  time: 0,
  /** The time at which values are sampled: during playback, the end of the last tick. */
  sampleTime: 0,
  playing: false,
  speed: 1,
  /** @type {Npc | undefined} */
  selected: undefined,
  following: false,
  /**
   * Site ids that the source view shows instead of the running operation. The first is in view.
   * @type {number[]}
   */
  pinned: [],
  /**
   * The selected trace line, since several lines can have the same time.
   * @type {Line | undefined}
   */
  line: undefined,
  /** A storey's index, "npc" for the selected NPC's storey, or "all". */
  storey: "npc",
};

const PALETTE = [
  "#5fb0ff", "#ff9f5a", "#6fd69a", "#ff6f7d", "#b79cf5", "#e8d35f", "#4fd6d0", "#f48fd0", "#a9c95b", "#c9a27e",
];
const FONT = 'system-ui, "Segoe UI", "Liberation Sans", sans-serif';

/**
 * A name keeps its color in every type, and on the map, the charts and the lists.
 * @type {Map<string, string>}
 */
const colors = new Map();
/** @param {string} name */
const getColor = name => colors.get(name) ?? "#7d889e";

/**
 * Assigns each new name the color least used among `names`.
 * @param {string[]} names
 */
function assignColors(names) {
  for (const name of names.filter(other => !colors.has(other))) {
    /** @param {string} color */
    const countUses = color => names.filter(other => colors.get(other) === color).length;
    const rotatedPalette = PALETTE.map((_, i) => PALETTE[(colors.size + i) % PALETTE.length]);
    colors.set(name, rotatedPalette.reduce((best, color) => countUses(color) < countUses(best) ? color : best));
  }
}

/** @param {NpcSeries} brain */
function getGroup(brain, time = state.sampleTime) {
  return brain.identity.getValue("has_group", time) ? run.groups.get(brain.identity.getValue("group", time)) : undefined;
}

/**
 * The groups whose meters and variables an NPC can share: its group, and the director.
 * @param {NpcSeries} brain
 */
function getSharingGroups(brain, time = state.sampleTime) {
  return [getGroup(brain, time), run.groups.get(DIRECTOR_ID)].filter(group => group !== undefined);
}

/**
 * An NPC's channels of `kind`, then the shared ones that its type declares. `scopeName` is empty if not shared.
 * @template {keyof ScopedChannels} K
 * @param {NpcSeries} brain
 * @param {K} kind
 * @returns {(ScopedChannels[K][number] & { scopeName: string })[]}
 */
function getChannelsWithShared(brain, kind, time = state.sampleTime) {
  const sharedNames = run.tables.types[brain.identity.getValue("npc_type", time)]?.shared_names ?? [];
  const shared = getSharingGroups(brain, time).flatMap(group => {
    const scopeName = group.id === DIRECTOR_ID ? "all" : run.strings[group.identity.getValue("name", time)] ?? "";
    const channels = kind === "variables"
      ? group.variables.filter(({ key, series }) => sharedNames.includes(key) || series.getValue("is_text", time))
      : group[kind].filter(({ key }) => sharedNames.includes(key));
    return channels.map(channel => ({ ...channel, scopeName }));
  });
  return [...brain[kind].map(channel => ({ ...channel, scopeName: "" })), ...shared];
}

/** @param {string} id */
const getElement = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const getSelect = id => /** @type {HTMLSelectElement} */ (getElement(id));

/** Sets `text` as `textContent`, so that recorded strings are never parsed as HTML. */
function createElement(tag = "div", text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @type {(node: Element, text: string) => void} */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Removes the middle of `text`, because long names often differ only at their ends.
 * @type {(text: string, maxLength: number) => string}
 */
function truncateMiddle(text, maxLength) {
  const characters = text.length > maxLength ? [...text] : [];
  if (characters.length <= maxLength) return text;
  const tailLength = Math.floor(maxLength * 0.45);
  return `${characters.slice(0, maxLength - tailLength - 1).join("")}…${characters.slice(-tailLength).join("")}`;
}

/** Returns a function that returns true if any argument differs from its previous call. */
function createChangeDetector() {
  /** @type {unknown[] | undefined} */
  let previous;
  return (/** @type {unknown[]} */ ...values) => {
    const hasChanged = !previous || values.length !== previous.length || values.some((part, i) => part !== previous?.[i]);
    previous = values;
    return hasChanged;
  };
}
