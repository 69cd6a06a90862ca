// The top-down map. The static ground is cached in an offscreen canvas.

const map = (() => {
  const canvas = /** @type {HTMLCanvasElement} */ (getElement("map"));
  const ground = document.createElement("canvas");
  const hasGroundChanged = createChangeDetector();

  /** @param {Entity} entity */
  const isInView = entity => entity.getFlags(state.sampleTime) && level.isHeightVisible(entity.getHeight(state.time));

  function fit() {
    const min = [Infinity, Infinity];
    const max = [-Infinity, -Infinity];
    /** @type {(value: number, axis: number) => void} */
    const extendBounds = (value, axis) => { min[axis] = Math.min(min[axis], value); max[axis] = Math.max(max[axis], value); };
    for (const [x, z] of level.getExtentPoints()) {
      extendBounds(x, 0);
      extendBounds(z, 1);
    }
    for (const entity of run.entities) {
      for (const x of entity.x.getColumn("value")) extendBounds(x / 100, 0);
      for (const z of entity.z.getColumn("value")) extendBounds(z / 100, 1);
    }
    if (min[0] > max[0]) {
      extendBounds(0, 0);
      extendBounds(0, 1);
    }
    const scales = [camera.width, camera.height].map((pixels, axis) => Math.max(pixels - 56, 40) / Math.max(max[axis] - min[axis], 14));
    Object.assign(camera, { x: (min[0] + max[0]) / 2, z: (min[1] + max[1]) / 2, scale: Math.min(...scales), moved: false });
  }

  /** @type {(right: number, down: number) => void} */
  function pan(right, down) {
    Object.assign(camera, { x: camera.x + right / camera.scale, z: camera.z + down / camera.scale, moved: true });
  }

  /** @param {number} factor */
  function zoom(factor, x = camera.width / 2, y = camera.height / 2) {
    pan(x - camera.width / 2, y - camera.height / 2);
    camera.scale = clamp(camera.scale * factor, Math.min(0.01, camera.scale), 400);
    pan(camera.width / 2 - x, camera.height / 2 - y);
  }

  /** @param {DOMRectReadOnly} box */
  function resize({ width, height }) {
    Object.assign(camera, { width, height });
    if (!camera.moved) fit();
  }

  /** @type {(x: number, y: number) => Npc | undefined} */
  function findNpcAt(x, y) {
    /** @param {Entity} entity */
    const getDistance = entity => Math.hypot(...toPixel(entity.getPosition(state.time)).map((coordinate, axis) => coordinate - [x, y][axis]));
    return run.npcs.filter(npc => isInView(npc) && getDistance(npc) < entityRenderer.getBodyRadius() + 9).sort((a, b) => getDistance(a) - getDistance(b))[0];
  }

  function drawScale() {
    const meters = getNiceStep(36 / camera.scale);
    const right = 14 + meters * camera.scale;
    const y = camera.height - 12;
    tracePolyline([[14, y - 4], [14, y], [right, y], [right, y - 4]]);
    stroke("#929db2");
    Object.assign(context, { font: `11px ${FONT}`, textAlign: "left", textBaseline: "middle", fillStyle: "#929db2" });
    context.fillText(`${formatNumber(meters)} m`, right + 6, y - 2);
  }

  function updateStoreyOptions() {
    const storeys = level.getStoreys().map((height, i) => new Option(`Storey ${i + 1}, at ${formatNumber(height)} m`, String(i)));
    const list = getSelect("storey");
    list.replaceChildren(new Option("The NPC's storey", "npc"), new Option("All storeys", "all"), ...storeys.reverse());
    list.hidden = storeys.length < 2;
  }

  function draw() {
    const isNewLevel = level.update();
    if (isNewLevel) updateStoreyOptions();
    if (isNewLevel && !camera.moved) fit();
    const selected = state.selected?.getFlags(state.sampleTime) ? state.selected : undefined;
    const { width, height } = camera;
    if (selected && state.following) [camera.x, camera.z] = selected.getPosition(state.time);
    if (hasGroundChanged(camera.x, camera.z, camera.scale, width, height, devicePixelRatio, layers.paths.on, level.getCacheKey()) || isNewLevel) {
      context = prepareCanvas(ground, width, height);
      level.drawGround();
    }
    context = prepareCanvas(canvas, width, height);
    context.drawImage(ground, 0, 0, ground.width / devicePixelRatio, ground.height / devicePixelRatio);
    labels.clear();
    level.addLabels();

    const present = run.entities.filter(isInView).sort((a, b) => Number(a === selected) - Number(b === selected));
    const isBody = /** @param {Entity} entity */ entity => ["npc", "player", "character"].includes(entity.role);
    const bodies = present.filter(isBody);
    const detailed = bodies.filter(entity => (entity === selected || entity.role !== "npc" || layers.allNpcs.on) && !(entity.getFlags(state.sampleTime) & FLAGS.dead));
    for (const body of detailed) entityRenderer.drawSenses(body);
    for (const object of present.filter(entity => !isBody(entity) && entity.role !== "door")) entityRenderer.drawObject(object);
    entityRenderer.drawMarks();
    level.drawWalls();
    if (layers.paths.on) {
      for (const body of detailed) entityRenderer.drawPaths(body);
    }
    for (const body of bodies) entityRenderer.drawBody(body);
    if (selected && layers.places.on && isInView(selected)) entityRenderer.drawPlaces(selected);
    if (selected && layers.query.on) entityRenderer.drawQuery(selected);
    entityRenderer.drawSpeech(bodies.toReversed());
    if (layers.names.on) labels.draw();
    drawScale();
  }

  return { draw, fit, pan, zoom, resize, findNpcAt };
})();
