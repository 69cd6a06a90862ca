// Input handling and playback. A frame is drawn only after `requestRedraw`.

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32];
const timeSlider = /** @type {HTMLInputElement} */ (getElement("scrub"));
let isRedrawPending = false;
/** @type {number | undefined} */
let lastFrameTime;

function requestRedraw() {
  if (!isRedrawPending) requestAnimationFrame(onAnimationFrame);
  isRedrawPending = true;
}

/** @param {number} now */
function onAnimationFrame(now) {
  isRedrawPending = false;
  if (state.playing) {
    // Cap the step at 250 ms, so that a background tab resumes where it stopped.
    state.time = Math.min(state.time + Math.min(now - (lastFrameTime ?? now), 250) * state.speed, run.end);
    state.sampleTime = Math.max(getFrameTime(state.time), state.sampleTime);
    state.playing = state.time < run.end;
    requestRedraw();
  }
  lastFrameTime = state.playing ? now : undefined;
  draw();
}

function draw() {
  map.draw();
  charts.draw();
  panel.draw();
  setText(getElement("time"), formatSeconds(state.sampleTime));
  timeSlider.value = String(state.time);
  const pressed = { play: state.playing, follow: state.following, help: !getElement("guide").hidden, "show-world": trace.options.showsWorld };
  for (const [id, isOn] of Object.entries(pressed)) getElement(id).ariaPressed = String(isOn);
  for (const [name, layer] of Object.entries(layers)) getElement(`layer-${name}`).ariaPressed = String(layer.on);
  if (getSelect("storey").value !== state.storey) getSelect("storey").value = state.storey;
  urlState.updateUrl();
}

/** @param {number} time */
const getFrameTime = time => run.frames[Math.max(findIndexAt(run.frames, time), 0)];

/** @param {number} time */
function seek(time) {
  state.time = state.sampleTime = clamp(Math.round(time), run.start, run.end);
  Object.assign(state, { pinned: [], line: undefined });
}

/** @param {number} time */
function stopAt(time) {
  state.playing = false;
  seek(time);
}

/** @param {number} direction */
function stepFrame(direction) {
  stopAt(direction > 0 ? run.frames[findIndexAt(run.frames, state.sampleTime) + 1] ?? run.end : getFrameTime(state.sampleTime - 1));
}

/**
 * Seeks to `line` and pins its sites, with the site that raised the running behavior first.
 * @param {Line} line
 */
function goToLine(line) {
  stopAt(line.time);
  const cause = run.tables.reasons[state.selected?.brain.reason.getValue("reason", line.time) ?? 0]?.site;
  const isCause = cause && (line.sites.includes(cause) || (line.kind === "switch" && line.topic === run.strings[state.selected?.brain.running.getValue("behavior", line.time) ?? 0]));
  Object.assign(state, { line, pinned: [...new Set([...isCause ? [cause] : [], ...line.sites])].filter(Boolean) });
}

/** @type {(direction: number, kinds?: string[]) => void} */
function stepToLine(direction, kinds) {
  const now = state.sampleTime;
  const line = trace.findAdjacentLine(direction, candidate => !kinds || (kinds.includes(candidate.kind) && candidate.time !== now));
  if (line) goToLine(line); else stopAt(direction > 0 ? run.end : run.start);
  if (kinds) state.pinned = [];
}

/** @param {number} direction */
const stepToEvent = direction => stepToLine(direction, ["switch", "perception", "error", "lifecycle", "trigger"]);

/** @param {Failure} failure */
function goToFailure({ time, entity_index: entityIndex, site }) {
  const npc = run.npcs.find(candidate => candidate === run.entities[entityIndex ?? -1]);
  if (npc) selectNpc(npc);
  stopAt(time);
  state.pinned = site ? [site] : [];
}

function togglePlay() {
  state.playing = !state.playing;
  seek(state.playing && state.time >= run.end ? run.start : state.sampleTime);
}

/** @param {number} index */
function setSpeed(index) {
  state.speed = SPEEDS[getSelect("speed").selectedIndex = clamp(index, 0, SPEEDS.length - 1)];
}

/** @param {Npc | undefined} npc */
function selectNpc(npc) {
  getSelect("npc").selectedIndex = npc ? run.npcs.indexOf(npc) : -1;
  Object.assign(state, { selected: npc, pinned: [] });
}

/** @param {number} direction */
const selectAdjacentNpc = direction => selectNpc(run.npcs.at((getSelect("npc").selectedIndex + direction) % run.npcs.length));

/** @param {number} direction */
function changeStorey(direction) {
  const storeys = level.getStoreys();
  const shown = storeys.findIndex(level.isHeightVisible);
  if (storeys.length > 1) state.storey = String(clamp(shown + direction, 0, storeys.length - 1));
}

/** @type {(right: number, down: number) => void} */
function pan(right, down) {
  state.following = false;
  map.pan(right, down);
}

/**
 * @template {keyof HTMLElementEventMap} K
 * @param {string | HTMLElement} target
 * @param {K} type
 * @param {(event: HTMLElementEventMap[K], target: HTMLElement) => unknown} handler
 */
function addListener(target, type, handler) {
  (typeof target === "string" ? getElement(target) : target).addEventListener(type, event => {
    handler(event, /** @type {HTMLElement} */ (event.target));
    requestRedraw();
  }, { passive: false });
}

function bindButtonsAndKeys() {
  const buttons = {
    "play": togglePlay,
    "back": () => stepFrame(-1),
    "forward": () => stepFrame(1),
    "last-switch": () => stepToEvent(-1),
    "next-switch": () => stepToEvent(1),
    "zoom-in": () => map.zoom(1.4),
    "zoom-out": () => map.zoom(1 / 1.4),
    "fit": () => { state.following = false; map.fit(); },
    "follow": () => state.following = !state.following,
    "help": () => getElement("guide").hidden = !getElement("guide").hidden,
    "show-world": () => trace.options.showsWorld = !trace.options.showsWorld,
  };
  for (const [id, handler] of Object.entries(buttons)) addListener(id, "click", handler);

  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const keys = {
    " ": togglePlay,
    "arrowleft": event => event.shiftKey ? stopAt(state.sampleTime - 1000) : stepFrame(-1),
    "arrowright": event => event.shiftKey ? stopAt(state.sampleTime + 1000) : stepFrame(1),
    "arrowup": () => setSpeed(SPEEDS.indexOf(state.speed) + 1),
    "arrowdown": () => setSpeed(SPEEDS.indexOf(state.speed) - 1),
    "home": () => stopAt(run.start),
    "end": () => stopAt(run.end),
    "[": () => stepToEvent(-1),
    "]": () => stepToEvent(1),
    "{": () => stepToLine(-1, ["switch"]),
    "}": () => stepToLine(1, ["switch"]),
    ",": () => stepToLine(-1),
    ".": () => stepToLine(1),
    "n": () => selectAdjacentNpc(1),
    "p": () => selectAdjacentNpc(-1),
    "pageup": () => changeStorey(1),
    "pagedown": () => changeStorey(-1),
    "+": buttons["zoom-in"],
    "=": buttons["zoom-in"],
    "-": buttons["zoom-out"],
    "0": buttons.fit,
    "f": buttons.follow,
    "?": buttons.help,
    "w": () => pan(0, -60),
    "a": () => pan(-60, 0),
    "s": () => pan(0, 60),
    "d": () => pan(60, 0),
  };
  addListener(document.documentElement, "keydown", (event, target) => {
    // AltGr, which some layouts need for the brackets, comes as Ctrl and Alt together.
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    const key = event.key.toLowerCase();
    const isHandledByTarget = target.matches("select") || (key === " " && target.matches("button, summary"));
    if (!Object.hasOwn(keys, key) || isShortcut || isHandledByTarget) return;
    event.preventDefault();
    keys[key](event);
  });

  // Blur a control after a mouse click, so that keyboard shortcuts keep working.
  addListener(document.body, "click", (event, target) => event.detail && /** @type {HTMLElement?} */ (target.closest("button, summary"))?.blur());
  let lastInput = "";
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => lastInput = type, true);
  addListener(document.body, "change", (_, target) => lastInput === "pointerdown" && target.blur());
}

function bindLists() {
  for (const [name, layer] of Object.entries(layers)) {
    const button = Object.assign(createElement("button", layer.title), { id: `layer-${name}` });
    button.style.setProperty("--color", layer.color);
    addListener(getElement("layers").appendChild(button), "click", () => layer.on = !layer.on);
  }
  getElement("speed").append(...SPEEDS.map(speed => new Option(`${speed}×`)));
  setSpeed(SPEEDS.indexOf(1));
  addListener("speed", "change", () => setSpeed(getSelect("speed").selectedIndex));
  addListener("npc", "change", () => selectNpc(run.npcs[getSelect("npc").selectedIndex]));
  addListener("storey", "change", () => state.storey = getSelect("storey").value);
  addListener("scrub", "input", () => seek(getFrameTime(Number(timeSlider.value))));
  addListener(document.body, "click", (_, target) => {
    const line = trace.lineOfRow.get(target.closest("li") ?? target);
    const { site, failure } = /** @type {HTMLElement?} */ (target.closest("[data-site], [data-failure]"))?.dataset ?? {};
    if (line) goToLine(line);
    if (failure) goToFailure(run.failures[Number(failure)]);
    if (Number(site)) {
      const others = target.closest("#stack") ? state.pinned : [];
      Object.assign(state, { playing: false, time: state.sampleTime, pinned: [...new Set([Number(site), ...others])] });
    }
  });
}

/** @type {(id: string, move: (event: PointerEvent, right: number, down: number) => unknown, release?: (event: PointerEvent) => unknown) => void} */
function onDrag(id, move, release) {
  /** @type {PointerEvent | undefined} */
  let last;
  addListener(id, "pointerdown", (event, target) => {
    if (event.button) return;
    target.setPointerCapture(event.pointerId);
    move(last = event, 0, 0);
  });
  getElement(id).addEventListener("pointermove", event => {
    if (event.pointerId !== last?.pointerId) return;
    move(event, event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
    requestRedraw();
  });
  addListener(id, "pointerup", event => last && release?.(event));
  addListener(id, "lostpointercapture", () => last = undefined);
}

function bindCanvases() {
  let dragDistance = 0;
  onDrag("map", (_, right, down) => (dragDistance += Math.hypot(right, down)) > 3 && pan(-right, -down), event => {
    const npc = dragDistance <= 3 && map.findNpcAt(event.offsetX, event.offsetY);
    if (npc) selectNpc(npc);
    dragDistance = 0;
  });
  onDrag("chart", event => seek(getFrameTime(charts.xToTime(event.offsetX))));
  for (const [id, view] of Object.entries({ map, chart: charts })) {
    addListener(id, "wheel", event => {
      event.preventDefault();
      view.zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -300, 300) / 500), event.offsetX, event.offsetY);
    });
  }
  for (const [id, view] of Object.entries({ map, chart: charts, source })) {
    view.resize(getElement(id).getBoundingClientRect());
    new ResizeObserver(([entry]) => {
      view.resize(entry.contentRect);
      requestRedraw();
    }).observe(getElement(id));
  }
}
