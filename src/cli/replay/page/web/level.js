// The level: its storeys, floors, walls and lights.

/** @typedef {Outline & { vertices: Point[], low: number, high: number, getState: () => number | undefined }} Shape */

const level = (() => {
  const DOOR_STATES = ["open", "closed", "locked", "broken"];
  /** In meters. A body this far below a storey is on that storey, and floors closer than twice this are merged. */
  const STOREY_TOLERANCE = 0.75;
  const hasChanged = createChangeDetector();
  /** @type {Shape[]} */
  let shapes = [];
  /** @type {number[]} */
  let storeys = [];
  /** The storey in view, or -1 for all. */
  let visibleStorey = -1;

  /** @param {string[]} kinds */
  const getShapes = (...kinds) => shapes.filter(shape => kinds.includes(shape.kind));
  /** @param {number} height */
  const getStorey = height => Math.max(findIndexAt(storeys, height + STOREY_TOLERANCE), 0);
  /** @param {Shape} shape */
  const isRamp = shape => shape.kind === "floor" && shape.high - shape.low > STOREY_TOLERANCE;
  /** @param {Shape} door */
  const getDoorState = door => DOOR_STATES[door.getState() ?? 1];

  /** @type {(shape: Shape, storey: number) => boolean} */
  function isOnStorey(shape, storey) {
    const hasLevel = shape.height !== undefined || ["floor", "light", "path", "waypoint"].includes(shape.kind);
    if (storey < 0 || !hasLevel) return true;
    const top = shape.height === undefined ? shape.high : shape.low + Math.max(shape.height - 2 * STOREY_TOLERANCE, 0);
    return getStorey(shape.low) <= storey && storey <= getStorey(top);
  }

  /** @param {string[]} kinds */
  const getVisibleShapes = (...kinds) => getShapes(...kinds).filter(shape => isOnStorey(shape, visibleStorey));

  /** Loads the level at `state.sampleTime`, and returns true if that is a different level. */
  function update() {
    const current = run.levels[Math.max(findIndexAt(run.levels, state.sampleTime, entry => entry.time), 0)];
    const isNewLevel = hasChanged(run, current);
    if (isNewLevel) {
      shapes = (current?.outlines ?? []).map((outline, i) => {
        const heights = outline.kind === "waypoint" ? [outline.points[0][1]] : outline.points.map(point => point[1]);
        const [low, high] = [Math.min, Math.max].map(pick => heights.reduce((a, b) => pick(a, b), heights[0] ?? 0));
        const vertices = outline.points.map(point => /** @type {Point} */ ([point[0], point[2]]));
        return { ...outline, vertices, low, high, getState: () => run.switches.get(i)?.getValue("state", state.sampleTime) };
      });
      const floors = getShapes("floor").filter(shape => !isRamp(shape));
      const heights = (floors.length ? floors : getShapes("wall").filter(shape => shape.height !== undefined)).map(shape => shape.low);
      storeys = [];
      for (const height of heights.sort((a, b) => a - b)) {
        if (height >= (storeys.at(-1) ?? -Infinity) + 2 * STOREY_TOLERANCE) storeys.push(height);
      }
    }
    const { selected, storey } = state;
    if (storeys.length < 2 || storey === "all") visibleStorey = -1;
    else if (storey === "npc") visibleStorey = selected ? getStorey(selected.getHeight(state.time)) : -1;
    else visibleStorey = Math.min(Number(storey), storeys.length - 1);
    return isNewLevel;
  }

  /** @type {(from: Point, range: number, height: number, eyeLevel?: number) => Point[][]} */
  function findWallsNear(from, range, height, eyeLevel = 0) {
    const storey = storeys.length > 1 ? getStorey(height) : -1;
    const blocksSight = /** @param {Shape} shape */ shape => shape.kind === "wall" || (shape.kind === "door" && ["closed", "locked"].includes(getDoorState(shape)));
    const isNear = /** @param {Shape} shape */ ({ vertices: [a, b] }) => [0, 1].every(axis =>
      Math.min(a[axis], b[axis]) < from[axis] + range && Math.max(a[axis], b[axis]) > from[axis] - range);
    const isTall = /** @param {Shape} shape */ shape => shape.low + (shape.height ?? Infinity) > height + eyeLevel;
    return shapes.filter(shape => blocksSight(shape) && isNear(shape) && isOnStorey(shape, storey) && isTall(shape)).map(shape => shape.vertices);
  }

  /** @type {(walls: Point[][], from: Point, angle: number, range: number) => Point} */
  function castRay(walls, from, angle, range) {
    const dx = Math.cos(angle);
    const dz = Math.sin(angle);
    let distance = range;
    for (const [a, b] of walls) {
      const wx = b[0] - a[0];
      const wz = b[1] - a[1];
      const ax = a[0] - from[0];
      const az = a[1] - from[1];
      const determinant = dx * wz - dz * wx;
      const onRay = (ax * wz - az * wx) / determinant;
      const onWall = (ax * dz - az * dx) / determinant;
      if (onRay > 0 && onRay < distance && onWall >= -1e-6 && onWall <= 1 + 1e-6) distance = onRay;
    }
    return [from[0] + dx * distance, from[1] + dz * distance];
  }

  /**
   * Traces the area visible from `from` within a cone. Glass, open doors and walls below `eyeLevel` do not occlude.
   * @type {(from: Point, height: number, range: number, middle: number, fov: number, eyeLevel?: number) => void}
   */
  function traceVisibleArea(from, height, range, middle, fov, eyeLevel = 0) {
    const walls = findWallsNear(from, range, height, eyeLevel);
    const first = middle - fov / 2;
    const rays = Math.ceil(fov / FULL_TURN * 120) + 1;
    const angles = Array.from({ length: rays + 1 }, (_, i) => fov * i / rays);
    for (const [x, z] of walls.flat()) {
      const angle = ((Math.atan2(z - from[1], x - from[0]) - first) % FULL_TURN + FULL_TURN) % FULL_TURN;
      angles.push(...[angle - 1e-4, angle + 1e-4].filter(offset => offset > 0 && offset < fov));
    }
    const outlinePoints = angles.sort((a, b) => a - b).map(angle => toPixel(castRay(walls, from, first + angle, range)));
    tracePolyline(fov < FULL_TURN - 1e-3 ? [toPixel(from), ...outlinePoints] : outlinePoints);
    context.closePath();
  }

  /**
   * The first intersection of the segment with a wall, or `to`.
   * @type {(from: Point, to: Point, height: number) => Point}
   */
  function clipToWalls(from, to, height) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    return castRay(findWallsNear(from, length, height), from, Math.atan2(to[1] - from[1], to[0] - from[0]), length);
  }

  /** @type {(shape: Shape) => Point[]} */
  function getCorners({ vertices, radius }) {
    return radius === undefined ? vertices : [-radius, radius].map(side => [vertices[0][0] + side, vertices[0][1] + side]);
  }

  /** @param {Shape} shape */
  function traceShape(shape) {
    if (shape.radius !== undefined) return traceCircle(toPixel(shape.vertices[0]), shape.radius * camera.scale);
    tracePolyline(shape.vertices.map(toPixel));
    context.closePath();
  }

  /** @param {Shape} ramp */
  function drawRamp(ramp) {
    /** @type {(isHigh: boolean) => Point} */
    const getEnd = isHigh => {
      const corners = ramp.vertices.filter((_, i) => ramp.points[i][1] > (ramp.low + ramp.high) / 2 === isHigh);
      const [x, z] = [0, 1].map(axis => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
      return toPixel([x, z]);
    };
    const slope = context.createLinearGradient(...getEnd(false), ...getEnd(true));
    slope.addColorStop(0, "#8fa6d014");
    slope.addColorStop(1, "#8fa6d055");
    traceShape(ramp);
    fill(slope);
    stroke("#8fa6d066");
    drawArrow(getEnd(false), getEnd(true), "#8fa6d099");
  }

  /** @param {Shape} lamp */
  function drawLight(lamp) {
    const point = toPixel(lamp.vertices[0]);
    const range = lamp.radius ?? 0;
    const radius = range * camera.scale;
    const on = lamp.getState();
    if (on) {
      const glow = context.createRadialGradient(...point, radius / 2, ...point, radius);
      glow.addColorStop(0, `rgba(255, 240, 205, ${0.13 * clamp(lamp.level ?? 1, 0, 1)})`);
      glow.addColorStop(1, "rgba(255, 240, 205, 0)");
      traceVisibleArea(lamp.vertices[0], lamp.low, range, 0, FULL_TURN);
      fill(glow);
    }
    for (let ray = 0; ray < 8; ray++) {
      tracePolyline([5, 7].map(length => offsetPoint(point, ray * FULL_TURN / 8, length)));
      stroke(on ? "#fff0cd99" : "#4a5468");
    }
    traceCircle(point, 2.5);
    fill(on ? "#fff0cd" : "#4a5468");
  }

  function drawGround() {
    const { width, height } = camera;
    const [ambient] = getShapes("ambient");
    const light = ambient ? (ambient.getState() ?? 0) * clamp(ambient.level ?? 1, 0, 1) : 1;
    const ground = `rgb(${[17, 21, 29].map(dark => dark + 15 * light)})`;
    context.fillStyle = getShapes("bounds", "floor").length ? "#0a0c11" : ground;
    context.fillRect(0, 0, width, height);
    for (const bounds of getShapes("bounds")) { traceShape(bounds); fill(getShapes("floor").length ? "#0000" : ground); stroke("#2a3242"); }
    const floors = getVisibleShapes("floor").sort((a, b) => a.low - b.low);
    for (const floor of floors.filter(shape => !isRamp(shape))) {
      traceShape(floor);
      fill(visibleStorey < 0 && getStorey(floor.low) ? "#8fa6d018" : ground);
      stroke("#3a4458");
    }
    for (const ramp of floors.filter(isRamp)) drawRamp(ramp);

    const size = getNiceStep(36 / camera.scale) * camera.scale;
    const [left, top] = toPixel([0, 0]);
    context.beginPath();
    for (let x = left % size; x < width; x += size) context.rect(Math.round(x), 0, 1, height);
    for (let y = top % size; y < height; y += size) context.rect(0, Math.round(y), width, 1);
    fill("#ffffff09");

    for (const lamp of getVisibleShapes("light")) drawLight(lamp);
    for (const hole of getVisibleShapes("hole")) { traceShape(hole); fill("#07090d"); stroke("#3a4458"); }
    for (const water of getVisibleShapes("water")) { traceShape(water); fill("#2f8fe030"); stroke("#62c4f055"); }
    for (const area of getVisibleShapes("area")) { traceShape(area); stroke("#7f8fb555", 1, [8, 5]); }
    for (const area of getVisibleShapes("safe_area")) {
      traceShape(area);
      fill(area.getState() ? "#3fd68a1c" : "#0000");
      stroke(area.getState() ? "#6fd69a88" : "#6fd69a33", 1, [4, 4]);
    }
    if (!layers.paths.on) return;
    for (const { vertices } of getVisibleShapes("path")) { tracePolyline(vertices.map(toPixel)); stroke("#7f8fb566", 1.5, [2, 4]); }
    for (const { vertices: [point, ...links] } of getVisibleShapes("waypoint")) {
      for (const link of links) { tracePolyline([point, link].map(toPixel)); stroke("#7f8fb533"); }
      traceCircle(toPixel(point), 3);
      stroke("#7f8fb5");
    }
  }

  function drawWalls() {
    const thickness = clamp(camera.scale * 0.16, 2, 5);
    for (const wall of getVisibleShapes("wall", "glass")) {
      tracePolyline(wall.vertices.map(toPixel));
      if (wall.kind === "glass") stroke("#62c4f0", thickness * 0.6); else stroke("#9aa6bd", thickness);
    }
    for (const door of getVisibleShapes("door", "glass_door")) {
      const [hinge, latch] = door.vertices.map(toPixel);
      const status = getDoorState(door);
      const color = status === "locked" ? "#ff6f6f" : door.kind === "glass_door" ? "#62c4f0" : "#d99a5b";
      const angle = Math.atan2(latch[1] - hinge[1], latch[0] - hinge[0]);
      const length = Math.hypot(latch[0] - hinge[0], latch[1] - hinge[1]);
      if (status === "open") {
        context.beginPath();
        context.arc(...hinge, length, angle - 1.3, angle);
        stroke(color + "55", 1, [2, 3]);
      }
      tracePolyline([hinge, status === "open" ? offsetPoint(hinge, angle - 1.3, length) : latch]);
      stroke(color, status === "open" ? thickness / 2 : thickness, status === "broken" ? [2, 5] : []);
    }
  }

  function addLabels() {
    for (const shape of shapes.filter(shape => shape.name && shape.vertices.length && isOnStorey(shape, visibleStorey))) {
      const name = truncateMiddle(shape.name ?? "", 32);
      const corners = getCorners(shape).map(toPixel);
      if (shape.kind === "waypoint" || shape.kind === "path") {
        if (layers.paths.on) labels.add(name, corners[0], "#7f8ba3", 5, 5);
      } else {
        const middle = corners.reduce((sum, corner) => sum + corner[0], 0) / corners.length;
        labels.add(name, [middle, corners.reduce((top, corner) => Math.min(top, corner[1]), Infinity) + 8], "#86b39c", 4);
      }
    }
  }

  return {
    update, traceVisibleArea, clipToWalls, drawGround, drawWalls, addLabels,
    getStoreys: () => storeys,
    /** @param {number} height */
    isHeightVisible: height => visibleStorey < 0 || getStorey(height) === visibleStorey,
    /** The points that `map.fit` must keep in view. */
    getExtentPoints: () => getShapes("bounds", "floor", "water", "safe_area", "wall", "glass", "waypoint").flatMap(getCorners),
    /** The cached ground image is stale when this string changes. */
    getCacheKey: () => [visibleStorey, ...[...run.switches.values()].map(series => series.getValue("state", state.sampleTime))].join(),
  };
})();
