// Draws entities on the map: bodies, senses and paths, and the selected NPC's places and query.

const entityRenderer = (() => {
  // How long each is drawn, in milliseconds.
  const TRAIL_DURATION = 8000;
  const JUMP_DURATION = 3000;
  const NOISE_DURATION = 1100;
  const SPEECH_DURATION = 2500;
  const TRACK_DURATION = 120000;
  /** With more NPCs, only the selected NPC has a filled sight cone and a behavior label. */
  const MAX_DETAILED_NPCS = 8;
  const MAX_MARKS = 1500;

  /** @param {Entity} entity */
  const getCurrentFlags = entity => entity.getFlags(state.sampleTime);
  /** @param {Entity} entity */
  const getPixel = entity => toPixel(entity.getPosition(state.time));
  /** @param {Entity} entity */
  const getRunningBehavior = entity => run.strings[entity.brain?.running.getValue("behavior", state.sampleTime) ?? 0];
  /** @param {Entity} entity */
  const getBodyColor = entity => entity.brain ? getColor(getRunningBehavior(entity)) : entity.role === "npc" ? "#7d889e" : "#ffffff";
  /** @param {Entity} entity */
  const getInactiveState = entity => getCurrentFlags(entity) & FLAGS.paused ? "paused" : entity.brain?.settings.getValue("asleep", state.sampleTime) ? "asleep" : "";
  /** @param {number} height */
  const formatAltitude = height => Math.abs(height) < 0.5 ? "" : ` ${height > 0 ? "↑" : "↓"}${Math.abs(height).toFixed(1)} m`;
  const getBodyRadius = () => clamp(camera.scale * 0.4, 4.5, 12);

  /** @type {(entity: Entity, point: Point) => void} */
  function drawSound(entity, point) {
    if (!layers.hearing.on || !(getCurrentFlags(entity) & FLAGS.sounding)) return;
    for (const size of [13, 18]) { traceCircle(point, size); stroke(layers.hearing.color + "88", 1, [3, 3]); }
  }

  /** @param {Entity} object */
  function drawObject(object) {
    const point = getPixel(object);
    const isLocation = object.role === "location";
    if (object.radius * camera.scale > 8) { traceCircle(point, object.radius * camera.scale); fill("#7f8fb510"); stroke("#7f8fb533"); }
    const size = isLocation ? 5 : object.role === "item" ? 5 : object.role === "building" ? 11 : 7;
    tracePolyline([0, 1, 2, 3].map(corner => offsetPoint(point, (corner + (isLocation ? 0 : 0.5)) * FULL_TURN / 4, size)));
    context.closePath();
    if (!isLocation && object.role !== "hiding_spot") fill("#c9a27e88");
    stroke(isLocation ? "#8e9bb5" : "#c9a27e", 1.3);
    drawSound(object, point);
    labels.add(truncateMiddle(object.id, 32), point, "#8e9bb5", 3);
  }

  /** @param {Entity} npc */
  function drawSenses(npc) {
    if (getInactiveState(npc)) return;
    const isSelected = npc === state.selected;
    const from = npc.getPosition(state.time);
    const point = toPixel(from);
    for (const { key, series } of npc.brain?.senses ?? []) {
      const sense = run.tables.senses[key];
      const layer = layers[sense.layer];
      const isActive = series.getValue("active", state.sampleTime);
      const range = series.getValue("range", state.sampleTime) / 10;
      if (!layer.on || !series.getValue("present", state.sampleTime) || (layer === layers.other && !isSelected)) continue;
      if (layer === layers.sight) {
        const fov = series.getValue("fov", state.sampleTime);
        const offset = series.getValue("offset", state.sampleTime);
        const eyeLevel = npc.body.getValue("eye_level", state.sampleTime) / 100;
        const color = isActive ? "#ff6f5e" : layer.color;
        const middle = headingToAngle(interpolate(npc.heading, state.time) + offset);
        level.traceVisibleArea(from, npc.getHeight(state.time), range, middle, clamp(fov, 1, 360) * FULL_TURN / 360, eyeLevel);
        // Many overlapping translucent cones would be opaque.
        if (isSelected || run.npcs.length <= MAX_DETAILED_NPCS) fill(color + (isSelected ? "2b" : "0d"));
        stroke(color + (isSelected ? "88" : "26"));
      } else {
        const pixelRadius = range * camera.scale;
        traceCircle(point, pixelRadius);
        // The cost of a dashed circle grows with its circumference, even off screen.
        const dashes = pixelRadius > 3000 ? [] : layer === layers.hearing ? [7, 6] : [2, 5];
        stroke(layer.color + (isSelected ? isActive ? "ff" : "99" : "2b"), isSelected && isActive ? 2 : 1, dashes);
        const toMiddle = Math.atan2(camera.height / 2 - point[1], camera.width / 2 - point[0]);
        if (isSelected && pixelRadius > 30) labels.add(truncateMiddle(run.strings[sense.name], 32), offsetPoint(point, toMiddle, pixelRadius), layer.color, 3, 2);
      }
    }
  }

  /** @type {(marks: Pick<Series<"x" | "y" | "z">, "times" | "getColumn">, lifetime: number, draw: (point: Point, age: number, i: number) => void) => void} */
  function drawRecentMarks(marks, lifetime, draw) {
    const { times } = marks;
    const x = marks.getColumn("x");
    const y = marks.getColumn("y");
    const z = marks.getColumn("z");
    const last = findIndexAt(times, state.time);
    for (let i = Math.max(findIndexAt(times, state.time - lifetime) + 1, last - MAX_MARKS); i <= last; i++) {
      if (level.isHeightVisible(y[i] / 10)) draw(toPixel([x[i] / 10, z[i] / 10]), (state.time - times[i]) / lifetime, i);
    }
    context.globalAlpha = 1;
  }

  function drawMarks() {
    context.fillStyle = layers.tracks.color;
    drawRecentMarks(run.tracks, layers.tracks.on ? TRACK_DURATION : 0, ([x, y], age) => {
      context.globalAlpha = 0.1 + 0.7 * (1 - age) ** 3;
      context.fillRect(x - 1.5, y - 1.5, 3, 3);
    });
    drawRecentMarks(run.noises, layers.hearing.on ? NOISE_DURATION : 0, (point, age, i) => {
      const loudness = run.noises.getColumn("loudness")[i];
      const kind = run.strings[run.noises.getColumn("kind")[i]];
      context.globalAlpha = 0.8 * (1 - age);
      traceCircle(point, 6 + age * clamp(loudness * 0.03 * camera.scale, 10, 300));
      stroke(layers.hearing.color, 1.5);
      if (kind && loudness > 100) labels.add(truncateMiddle(kind, 32), point, layers.hearing.color, 2, 14);
    });
  }

  /**
   * Draws the recent positions. The line breaks at a jump, which is drawn as a dotted arc.
   * @type {(entity: Entity, color: string) => void}
   */
  function drawTrail(entity, color) {
    const since = Math.max(state.time - TRAIL_DURATION, entity.x.times[0] ?? 0);
    const isSelected = entity === state.selected;
    const jumps = entity.jumps.slice(findIndexAt(entity.jumps, since) + 1, findIndexAt(entity.jumps, state.time) + 1);
    [since, ...jumps].forEach((from, i) => {
      const until = i < jumps.length ? jumps[i] - 0.01 : state.time;
      const steps = Math.ceil((until - from) / 200) || 1;
      tracePolyline(Array.from({ length: steps + 1 }, (_, step) => toPixel(entity.getPosition(from + (until - from) * step / steps))));
      stroke(color + (isSelected ? "55" : "2b"), 2);
    });
    for (const time of jumps.filter(jumpTime => jumpTime > state.time - JUMP_DURATION)) {
      const [a, b] = [time - 0.01, time].map(endTime => toPixel(entity.getPosition(endTime)));
      traceCircle(a, 4);
      stroke(color + "aa", 1.5);
      tracePolyline([a]);
      context.quadraticCurveTo((a[0] + b[0]) / 2 + (b[1] - a[1]) / 3, (a[1] + b[1]) / 2 - (b[0] - a[0]) / 3, ...b);
      stroke(color + "aa", 1.5, [1.5, 5]);
    }
  }

  /** @param {Entity} entity */
  function drawPaths(entity) {
    const color = getBodyColor(entity);
    const goal = entity.brain?.goal;
    drawTrail(entity, color);
    let route = run.tables.routes[entity.route.getValue("route", state.sampleTime)];
    if (!route && goal?.getValue("present", state.sampleTime)) {
      route = { x: [goal.getValue("x", state.sampleTime)], z: [goal.getValue("z", state.sampleTime)] };
    }
    if (!route) return;
    const points = route.x.map((x, i) => toPixel([x / 10, route.z[i] / 10]));
    const shade = color + (entity === state.selected ? "ee" : "66");
    tracePolyline([getPixel(entity), ...points]);
    stroke(shade, 1.5, [5, 4]);
    traceCircle(points[points.length - 1], 3);
    fill(shade);
  }

  /**
   * Draws the stored places and the meter sources. Those within 0.2 m of each other share a mark.
   * @param {Npc} npc
   */
  function drawPlaces(npc) {
    /** @type {{ point: Point, height: number, names: string[], predicted?: Point }[]} */
    const marks = [];
    const sources = getChannelsWithShared(npc.brain, "sources").map(channel => ({ ...channel, name: `source(${run.strings[channel.key]})` }));
    for (const { name, series } of [...npc.brain.places.map(channel => ({ ...channel, name: run.strings[channel.key] })), ...sources]) {
      if (!series.getValue("present", state.sampleTime)) continue;
      /** @param {PlaceColumn} column */
      const getField = column => series.getValue(column, state.sampleTime);
      const x = getField("x");
      const y = getField("y");
      const z = getField("z");
      const vx = getField("velocity_x");
      const vz = getField("velocity_z");
      const elapsedSeconds = Math.min(getField("age") + state.sampleTime - series.times[findIndexAt(series.times, state.sampleTime)], getField("max_age")) / 1000;
      let mark = marks.find(other => Math.hypot(other.point[0] - x / 10, other.point[1] - z / 10, other.height - y / 10) < 0.2);
      if (!mark) marks.push(mark = { point: [x / 10, z / 10], height: y / 10, names: [] });
      mark.names.push(name);
      if (Math.hypot(vx, vz) * elapsedSeconds > 3) mark.predicted = [(x + vx * elapsedSeconds) / 10, (z + vz * elapsedSeconds) / 10];
    }
    const { color } = layers.places;
    for (const { point, height, names, predicted } of marks) {
      drawCross(toPixel(point), 7, color, 2);
      labels.add(truncateMiddle(names[0], 32) + (names.length > 1 ? ` +${names.length - 1}` : "") + formatAltitude(height), toPixel(point), color, 2);
      if (!predicted) continue;
      const end = toPixel(level.clipToWalls(point, predicted, height));
      drawArrow(toPixel(point), end, color);
      labels.add("predicted", end, color, 2);
    }
  }

  /**
   * Draws the last query's candidates: a ring if picked, the score if scored, and a cross if rejected.
   * @param {Npc} npc
   */
  function drawQuery(npc) {
    const { color } = layers.query;
    for (const { position, height, score, verdict, isPicked, isEntity } of getLastQuery(npc.brain)?.candidates ?? []) {
      if (!level.isHeightVisible(height)) continue;
      const point = toPixel(position);
      const gap = isEntity ? getBodyRadius() + 2 : 0;
      if (score === undefined && !isPicked) {
        drawCross(point, 4, color + "88", 1.5);
        labels.add(truncateMiddle(verdict, 32), point, color + "bb", 6, Math.max(gap, 6));
        continue;
      }
      traceCircle(point, 3.5);
      fill(color);
      if (isPicked) { traceCircle(point, 9); stroke(color, 2); }
      labels.add(score === undefined ? verdict : formatNumber(score), point, color, isPicked ? 0.5 : 1.5, Math.max(gap, isPicked ? 11 : 7));
    }
  }

  /** @param {Entity} entity */
  function drawBody(entity) {
    const flags = getCurrentFlags(entity);
    const point = getPixel(entity);
    const isSelected = entity === state.selected;
    if (point[0] < -60 || point[1] < -60 || point[0] > camera.width + 60 || point[1] > camera.height + 60) return;
    const size = getBodyRadius() * (flags & FLAGS.crouching ? 0.8 : 1);
    const angle = headingToAngle(interpolate(entity.heading, state.time));
    const hasGaze = entity.body.getValue("has_gaze", state.sampleTime);
    const isNpc = entity.role === "npc";
    if (!isNpc && !(flags & (FLAGS.dead | FLAGS.hidden))) {
      const gazeAngle = hasGaze ? headingToAngle(entity.body.getValue("gaze", state.sampleTime)) : angle;
      tracePolyline([point]);
      context.arc(...point, size * 4, gazeAngle - 0.45, gazeAngle + 0.45);
      fill(flags & FLAGS.flashlight ? "#fff0cd66" : "#ffffff1f");
    }
    context.globalAlpha = flags & (FLAGS.hidden | FLAGS.invisible) ? 0.4 : 1;
    if (flags & FLAGS.dead) {
      traceCircle(point, size);
      fill("#3a4458");
      drawCross(point, size, "#c3cad8", 1.5);
    } else {
      tracePolyline([offsetPoint(point, angle, size * 1.65)]);
      context.arc(...point, size, angle + 0.9, angle - 0.9);
      context.closePath();
      stroke("#0a0c11", 3);
      fill(getBodyColor(entity));
      if (!isNpc) { traceCircle(point, size * 0.4); fill(entity.role === "player" ? "#2f6fe0" : "#7d889e"); }
    }
    context.globalAlpha = 1;
    if (isSelected) { traceCircle(point, size + 6); stroke("#ffffff", 1.5); }
    if (flags & FLAGS.held) { traceCircle(point, size + 3); stroke("#ff6f6f", 2); }
    drawSound(entity, point);
    const health = entity.sandbox.getValue("health", state.sampleTime);
    const maxHealth = entity.sandbox.getValue("max_health", state.sampleTime);
    if (health < maxHealth && health > 0) {
      for (const { fraction, shade } of [{ fraction: 1, shade: "#5a2630" }, { fraction: health / maxHealth, shade: "#6fd69a" }]) {
        tracePolyline([[point[0] - 11, point[1] - size - 9], [point[0] - 11 + 22 * fraction, point[1] - size - 9]]);
        stroke(shade, 3);
      }
    }
    labels.occupied.push([point[0] - size, point[1] - size, 2 * size, 2 * size]);
    const running = getInactiveState(entity) || getRunningBehavior(entity);
    const behaviorSuffix = running && (isSelected || run.npcs.length <= MAX_DETAILED_NPCS) ? ` · ${truncateMiddle(running, 32)}` : "";
    labels.add(truncateMiddle(entity.id, 40) + behaviorSuffix + formatAltitude(entity.getHeight(state.time)), point, "#e2e7f0", isSelected ? -1 : isNpc ? 1 : 0, size + (isSelected ? 11 : 8));
  }

  /** @param {Entity[]} entities */
  function drawSpeech(entities) {
    /** @type {Box[]} */
    const bubbles = [];
    for (const entity of entities) {
      const speech = entity.getSpeech()[findIndexAt(entity.getSpeech(), state.time, line => line.time)];
      if (!speech || state.time > speech.time + SPEECH_DURATION) continue;
      Object.assign(context, { font: `12px ${FONT}`, textAlign: "center", textBaseline: "middle" });
      const text = truncateMiddle(speech.topic, 60);
      const textWidth = context.measureText(text).width + 16;
      const [x, y] = getPixel(entity);
      const tip = y - getBodyRadius() - 7;
      /** @type {Box} */
      const box = [x - textWidth / 2, tip - 28, textWidth, 28];
      if (bubbles.some(other => boxesOverlap(other, box))) continue;
      context.beginPath();
      context.roundRect(x - textWidth / 2, tip - 28, textWidth, 22, 7);
      fill("#eef1f7");
      tracePolyline([[x - 5, tip - 7], [x, tip], [x + 5, tip - 7]]);
      fill("#eef1f7");
      context.fillStyle = "#151a23";
      context.fillText(text, x, tip - 16);
      bubbles.push(box);
    }
    labels.occupied.push(...bubbles);
  }

  return { getBodyRadius, drawObject, drawSenses, drawMarks, drawPaths, drawPlaces, drawQuery, drawBody, drawSpeech };
})();
