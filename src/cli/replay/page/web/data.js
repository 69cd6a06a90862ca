// Reads the data that `page/mod.rs` writes. Times are in milliseconds. Columns are decoded on first use.

/** @typedef {[number, number]} Point X and Z in meters, or X and Y in pixels. */
/** @typedef {Record<string, number[] | undefined>} Columns Delta-encoded. An omitted column is all zeros. */
/** @typedef {{ key: number, columns: Columns }[]} RawChannels */
/** @typedef {{ lines: Columns, templates: number[], numbers: number[] }} RawLog */
/**
 * @template {string} C
 * @typedef {{ key: number, series: Series<C | "present"> }} Channel
 */
/** @typedef {"value" | "rate" | "level" | "fed_by" | "is_target"} DriftColumn */
/** @typedef {"x" | "y" | "z" | "velocity_x" | "velocity_z" | "age" | "max_age"} PlaceColumn */
/**
 * @typedef {object} Outline
 * @property {string} kind
 * @property {[number, number, number][]} points
 * @property {number} [radius]
 * @property {number} [height]
 * @property {string} [name]
 * @property {number} [level]
 */
/** @typedef {{ site: number, message: string, help: string?, time: number, entity_index: number? }} Failure */
/**
 * @typedef {object} PageData
 * @property {string} title
 * @property {string?} notice
 * @property {boolean} is_growing
 * @property {boolean} is_served
 * @property {string[]} entity_names
 * @property {{ time: number, outlines: Outline[] }[]} levels
 * @property {{ name: string, text: string }[]} files
 * @property {Failure[]} failures
 * @property {{ file: number, line: number }[]} sites
 * @property {string[]} strings
 * @property {string} payload
 */
/** @typedef {{ x: number, y: number, z: number, entity: number, verdict: number, is_picked: boolean, score: number? }} Candidate */
/**
 * The records of `page/tables.rs`, indexed by id. Index 0 of each table is `null`.
 * @typedef {object} Tables
 * @property {number[][]} stacks
 * @property {{ x: number[], z: number[] }[]} routes
 * @property {{ name: number, shared_names: number[] }[]} types
 * @property {{ owner: number, leader: number, region: number, tags: number[] }[]} relationships
 * @property {{ text: number, site: number, meter: number }[]} reasons
 * @property {{ name: number, layer: "sight" | "hearing" | "other" }[]} senses
 * @property {{ site: number, candidates: Candidate[] }[]} queries
 * @property {{ kind: string, text: number, topic: number, sites: number[] }[]} templates
 */
/** @typedef {Record<"meters" | "sources" | "variables", RawChannels>} RawScopedChannels */
/**
 * @typedef {Record<"identity" | "settings" | "running" | "operation" | "reason" | "goal" | "query", Columns>
 *   & Record<"needs" | "hate" | "senses" | "places" | "triggers", RawChannels> & RawScopedChannels} RawNpc
 */
/**
 * @typedef {Record<"body" | "sandbox" | "route" | "x" | "y" | "z" | "heading", Columns>
 *   & { role: string, radius: number, jumps: number[], log: RawLog, npc: RawNpc? }} RawEntity
 */
/** @typedef {{ id: number, identity: Columns, claims: RawChannels } & RawScopedChannels} RawGroup */
/**
 * @typedef {object} Payload
 * @property {{ durations: number[], counts: number[] }} frames
 * @property {RawEntity[]} entities
 * @property {RawGroup[]} groups
 * @property {RawLog} log
 * @property {RawChannels} switches
 * @property {Columns} noises
 * @property {Columns} tracks
 * @property {Tables} tables
 */
/**
 * @typedef {object} Line
 * @property {number} time
 * @property {string} kind
 * @property {() => string} formatText
 * @property {string} topic
 * @property {number[]} sites
 * @property {number} count The number of occurrences.
 * @property {number} duration From the first occurrence to the last.
 * @property {number} worldLineCount The number of lines in the world's log that precede this line.
 */
/** @typedef {ReturnType<typeof readEntity>} Entity */
/** @typedef {ReturnType<typeof readScopedChannels>} ScopedChannels */
/** @typedef {ReturnType<typeof readNpcSeries>} NpcSeries */
/** @typedef {Entity & { brain: NpcSeries }} Npc */
/** @typedef {Awaited<ReturnType<typeof readRun>>} Run */

const FLAGS = {
  present: 1, dead: 2, hidden: 4, invisible: 8, crouching: 16, paused: 32, held: 64, flashlight: 128, sounding: 256,
};
/** The fixed-point scales of `page/series.rs`. */
const VALUE_SCALE = 1e4;
const RATE_SCALE = 1e7;
const NUMBER_PLACEHOLDER = "\u0001";
const DIRECTOR_ID = 0;

/** @type {(value: number, min: number, max: number) => number} */
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
/** @param {number} value */
const formatNumber = value => String(Math.round(value * 100) / 100 + 0);
/** @param {number} time */
const formatSeconds = time => (time / 1000).toFixed(time % 10 ? 3 : 2);

/**
 * Binary search: the index of the last of `items` at or before `time`, or -1.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {number} time
 * @param {(item: T) => number} getTime
 */
function findIndexAt(items, time, getTime = Number) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (getTime(items[middle]) <= time) low = middle + 1; else high = middle;
  }
  return low - 1;
}

/**
 * @template T
 * @param {() => T} compute
 * @returns {() => T}
 */
function memoize(compute) {
  /** @type {T | undefined} */
  let result;
  return () => result ??= compute();
}

/** @template {string} C The field names of the row struct in Rust. */
class Series {
  /** @param {Columns} columns */
  constructor(columns) {
    this.encoded = columns;
    /** @type {Map<string, Float64Array>} */
    this.decoded = new Map();
  }

  get times() {
    return this.getColumn("time");
  }

  /** @param {C | "time"} name */
  getColumn(name) {
    let column = this.decoded.get(name);
    if (!column) {
      const deltas = this.encoded[name];
      let sum = 0;
      column = deltas ? Float64Array.from(deltas, delta => sum += delta) : new Float64Array(this.encoded.time?.length ?? 0);
      this.decoded.set(name, column);
    }
    return column;
  }

  /**
   * The field `name` of the last row at or before `time`, or 0.
   * @param {C} name
   * @param {number} time
   */
  getValue(name, time) {
    return this.getColumn(name)[findIndexAt(this.times, time)] ?? 0;
  }

  /**
   * The intervals in which the field `name` is not 0.
   * @param {C} name
   */
  getSpans(name) {
    const { times } = this;
    const values = this.getColumn(name);
    return Array.from(times, (from, i) => ({ from, to: times[i + 1] ?? Infinity, value: values[i] })).filter(span => span.value);
  }
}

/**
 * Interpolates linearly between the points of `curve`.
 * @type {(curve: Series<"value">, time: number) => number}
 */
function interpolate(curve, time) {
  const { times } = curve;
  const values = curve.getColumn("value");
  const i = findIndexAt(times, time);
  if (i < 0 || i === times.length - 1) return values[Math.max(i, 0)] ?? 0;
  return values[i] + (values[i + 1] - values[i]) * (time - times[i]) / (times[i + 1] - times[i]);
}

/**
 * Extrapolates a drifting value from row `index` to `time`.
 * @param {Channel<DriftColumn>["series"]} series
 * @param {number} time
 */
function evaluateDrift(series, time, index = findIndexAt(series.times, time)) {
  if (index < 0) return 0;
  const rate = series.getColumn("rate")[index] / RATE_SCALE;
  return series.getColumn("value")[index] / VALUE_SCALE + rate * (time - series.times[index]) / 1000;
}

/** @type {<C extends string>(raw: RawChannels) => Channel<C>[]} */
const readChannels = raw => raw.map(({ key, columns }) => ({ key, series: new Series(columns) }));

/** @type {(raw: RawLog, tables: Tables, strings: string[]) => Line[]} */
function readLog(raw, tables, strings) {
  /** @type {Series<"world_line_count" | "repeat_count" | "duration">} */
  const series = new Series(raw.lines);
  let nextNumberIndex = 0;
  return Array.from(series.times, (time, i) => {
    const template = tables.templates[raw.templates[i]];
    const parts = strings[template.text].split(NUMBER_PLACEHOLDER);
    const firstNumberIndex = nextNumberIndex;
    nextNumberIndex += parts.length - 1;
    return {
      time,
      kind: template.kind,
      formatText: () => parts.reduce((text, part, index) => text + raw.numbers[firstNumberIndex + index - 1] / 100 + part),
      topic: strings[template.topic],
      sites: template.sites,
      count: 1 + series.getColumn("repeat_count")[i],
      duration: series.getColumn("duration")[i],
      worldLineCount: series.getColumn("world_line_count")[i],
    };
  });
}

/**
 * Reads the channels that both an NPC and a group have.
 * @param {RawScopedChannels} raw
 */
function readScopedChannels(raw) {
  return {
    meters: /** @type {Channel<DriftColumn>[]} */ (readChannels(raw.meters)),
    sources: /** @type {Channel<PlaceColumn>[]} */ (readChannels(raw.sources)),
    variables: /** @type {Channel<"is_text" | "value">[]} */ (readChannels(raw.variables)),
  };
}

/** @param {RawNpc} raw */
function readNpcSeries(raw) {
  return {
    ...readScopedChannels(raw),
    identity: /** @type {Series<"npc_type" | "has_group" | "group">} */ (new Series(raw.identity)),
    settings: /** @type {Series<"asleep" | "detail" | "relationships">} */ (new Series(raw.settings)),
    running: /** @type {Series<"behavior">} */ (new Series(raw.running)),
    operation: /** @type {Series<"stack">} */ (new Series(raw.operation)),
    reason: /** @type {Series<"reason">} */ (new Series(raw.reason)),
    goal: /** @type {Series<"present" | "x" | "z">} */ (new Series(raw.goal)),
    query: /** @type {Series<"query">} */ (new Series(raw.query)),
    needs: /** @type {Channel<DriftColumn>[]} */ (readChannels(raw.needs)),
    hate: /** @type {Channel<DriftColumn>[]} */ (readChannels(raw.hate)),
    senses: /** @type {Channel<"active" | "range" | "fov" | "offset">[]} */ (readChannels(raw.senses)),
    places: /** @type {Channel<PlaceColumn>[]} */ (readChannels(raw.places)),
    triggers: /** @type {Channel<"state" | "due_time">[]} */ (readChannels(raw.triggers)),
  };
}

/** @param {RawGroup} raw */
function readGroup(raw) {
  return {
    ...readScopedChannels(raw),
    id: raw.id,
    identity: /** @type {Series<"name" | "leader">} */ (new Series(raw.identity)),
    claims: /** @type {Channel<"target" | "label" | "holder" | "expiry_time">[]} */ (readChannels(raw.claims)),
  };
}

/**
 * @param {RawEntity} raw
 * @param {string} id
 * @param {(raw: RawLog) => Line[]} readLines
 */
function readEntity(raw, id, readLines) {
  /** @type {Series<"flags" | "has_gaze" | "gaze" | "eye_level">} */
  const body = new Series(raw.body);
  /** @type {Series<"flags" | "health" | "max_health">} */
  const sandbox = new Series(raw.sandbox);
  /** @type {Series<"value">[]} */
  const [x, y, z, heading] = [raw.x, raw.y, raw.z, raw.heading].map(columns => new Series(columns));
  const getLog = memoize(() => readLines(raw.log));
  return {
    id, role: raw.role, radius: raw.radius, jumps: raw.jumps, body, sandbox, x, y, z, heading, getLog,
    route: /** @type {Series<"route">} */ (new Series(raw.route)),
    getSpeech: memoize(() => getLog().filter(line => line.kind === "speech")),
    brain: raw.npc && readNpcSeries(raw.npc),
    /** @param {number} time */
    getFlags: time => body.getValue("flags", time) && body.getValue("flags", time) | sandbox.getValue("flags", time),
    /** @type {(time: number) => Point} */
    getPosition: time => [interpolate(x, time) / 100, interpolate(z, time) / 100],
    /** @param {number} time */
    getHeight: time => interpolate(y, time) / 100,
  };
}

/** @param {Document} page */
async function readRun(page) {
  /** @type {PageData} */
  const data = JSON.parse(page.getElementById("recording")?.textContent ?? "");
  const compressed = atob(data.payload);
  const bytes = new Uint8Array(compressed.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = compressed.charCodeAt(i);
  /** @type {Payload} */
  const payload = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();

  const { durations, counts } = payload.frames;
  /** @type {number[]} */
  const frames = durations.length ? [] : [0];
  for (const [index, duration] of durations.entries()) {
    for (let i = 0; i < counts[index]; i++) frames.push((frames.at(-1) ?? 0) + duration);
  }
  /** @param {RawLog} raw */
  const readLines = raw => readLog(raw, payload.tables, data.strings);
  const entities = payload.entities.map((raw, i) => readEntity(raw, data.entity_names[i], readLines));
  return {
    title: data.title,
    notice: data.notice,
    isGrowing: data.is_growing,
    isServed: data.is_served,
    strings: data.strings,
    sites: data.sites,
    failures: data.failures,
    levels: data.levels,
    files: data.files.map(({ name, text }) => ({ name, getLines: memoize(() => text.split(/\r\n|\r|\n/)) })),
    tables: payload.tables,
    frames,
    start: frames[0],
    end: frames[frames.length - 1],
    entities,
    npcs: /** @type {Npc[]} */ (entities.filter(entity => entity.brain)),
    groups: new Map(payload.groups.map(raw => [raw.id, readGroup(raw)])),
    log: readLines(payload.log),
    switches: new Map(payload.switches.map(({ key, columns }) => [key, /** @type {Series<"state">} */ (new Series(columns))])),
    noises: /** @type {Series<"x" | "y" | "z" | "loudness" | "kind">} */ (new Series(payload.noises)),
    tracks: /** @type {Series<"x" | "y" | "z">} */ (new Series(payload.tracks)),
  };
}
