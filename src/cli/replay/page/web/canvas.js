// The map's camera, and drawing in CSS pixels. X points right and Z points down, so heading 0 is up.

/** @typedef {[number, number, number, number]} Box */
/** @typedef {{ text: string, point: Point, color: string, rank: number, gap: number }} Label */

const FULL_TURN = 2 * Math.PI;
const camera = { x: 0, z: 0, scale: 20, width: 1, height: 1, moved: false };

const layers = {
  sight: { title: "Sight", color: "#f5c451", on: true },
  hearing: { title: "Hearing", color: "#62c4f0", on: true },
  other: { title: "Other senses", color: "#b79cf5", on: true },
  paths: { title: "Paths", color: "#e2e7f0", on: true },
  tracks: { title: "Tracks", color: "#6fd69a", on: true },
  places: { title: "Memory", color: "#f48fd0", on: true },
  query: { title: "Query", color: "#4fd6d0", on: true },
  names: { title: "Names", color: "#929db2", on: true },
  allNpcs: { title: "All NPCs", color: "#929db2", on: false },
};

/** @type {CanvasRenderingContext2D} */
let context;

/**
 * Resizes `canvas` for the device pixel ratio, and returns a context that draws in CSS pixels.
 * @type {(canvas: HTMLCanvasElement, width: number, height: number) => CanvasRenderingContext2D}
 */
function prepareCanvas(canvas, width, height) {
  const ratio = devicePixelRatio;
  const [pixelWidth, pixelHeight] = [width, height].map(size => Math.max(1, Math.round(size * ratio)));
  if (canvas.width !== pixelWidth || canvas.height !== pixelHeight) Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  return context;
}

/**
 * The smallest of 1, 2 or 5 times a power of ten that is at least `min`.
 * @param {number} min
 */
function getNiceStep(min) {
  const power = 10 ** Math.floor(Math.log10(min));
  return power * ([1, 2, 5].find(factor => power * factor >= min) ?? 10);
}

/** @type {(point: Point) => Point} */
const toPixel = ([x, z]) => [(x - camera.x) * camera.scale + camera.width / 2, (z - camera.z) * camera.scale + camera.height / 2];
/** @type {(from: Point, angle: number, length: number) => Point} */
const offsetPoint = ([x, y], angle, length) => [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
/** @param {number} heading */
const headingToAngle = heading => -Math.PI / 2 - heading * Math.PI / 180;
/** @type {(a: Box, b: Box) => boolean} */
const boxesOverlap = (a, b) => [0, 1].every(axis => a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]);

/** @param {Point[]} points */
function tracePolyline(points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

/** @type {(point: Point, radius: number) => void} */
function traceCircle([x, y], radius) {
  context.beginPath();
  context.arc(x, y, Math.max(radius, 0), 0, FULL_TURN);
}

/** @type {(color: string, lineWidth?: number, dashes?: number[]) => void} */
function stroke(color, lineWidth = 1, dashes = []) {
  Object.assign(context, { strokeStyle: color, lineWidth, lineCap: dashes.length ? "butt" : "round", lineJoin: "round" });
  context.setLineDash(dashes);
  context.stroke();
}

/** @param {string | CanvasGradient} color */
function fill(color) {
  context.fillStyle = color;
  context.fill();
}

/** @type {(point: Point, size: number, color: string, lineWidth: number) => void} */
function drawCross(point, size, color, lineWidth) {
  for (const angle of [FULL_TURN / 8, -FULL_TURN / 8]) {
    tracePolyline([offsetPoint(point, angle, size), offsetPoint(point, angle, -size)]);
    stroke(color, lineWidth);
  }
}

/** @type {(from: Point, to: Point, color: string) => void} */
function drawArrow(from, to, color) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  tracePolyline([from, to]);
  stroke(color, 1.5, [2, 3]);
  tracePolyline([offsetPoint(to, angle + 0.5, -9), to, offsetPoint(to, angle - 0.5, -9)]);
  stroke(color, 2);
}

/** Labels are drawn last, in ascending `rank`. A label that overlaps on all four sides is skipped. */
const labels = {
  /** @type {Label[]} */
  queued: [],
  /** @type {Box[]} */
  occupied: [],
  /** @type {{ text: string, box: Box }[]} */
  drawn: [],

  clear() {
    Object.assign(this, { queued: [], occupied: [], drawn: [] });
  },

  /** @type {(text: string, point: Point, color: string, rank: number, gap?: number) => void} */
  add(text, point, color, rank, gap = 8) {
    if (point[0] >= 0 && point[1] >= 0 && point[0] <= camera.width && point[1] <= camera.height) labels.queued.push({ text, point, color, rank, gap });
  },

  draw() {
    const MAX_LABELS = 300;
    Object.assign(context, { textBaseline: "middle", textAlign: "left" });
    for (const { text, point: [x, y], color, rank, gap } of this.queued.sort((a, b) => a.rank - b.rank).slice(0, MAX_LABELS)) {
      context.font = `${rank <= 1 ? "600 12px" : "11px"} ${FONT}`;
      const textWidth = context.measureText(text).width;
      const centeredLeft = clamp(x - textWidth / 2, 4, Math.max(camera.width - textWidth - 4, 4));
      const sides = [[centeredLeft, y + gap], [centeredLeft, y - gap - 14], [x + gap, y - 7], [x - gap - textWidth, y - 7]];
      const boxes = sides.map(([left, top]) => /** @type {Box} */ ([left, top, textWidth, 14]));
      const inView = boxes.filter(box => box[0] >= 0 && box[1] >= 0 && box[1] + 14 <= camera.height);
      // A negative rank is the selected NPC's label, which is always drawn, on an opaque background.
      const box = inView.find(box => !this.occupied.some(other => boxesOverlap(other, box))) ?? (rank < 0 ? inView[0] : undefined);
      if (!box) continue;
      if (rank < 0) {
        context.beginPath();
        context.roundRect(box[0] - 4, box[1] - 2, textWidth + 8, 18, 4);
        fill("#0e1117");
        stroke("#e2e7f0");
      }
      this.occupied.push(rank < 0 ? [box[0] - 4, box[1] - 2, textWidth + 8, 18] : box);
      this.drawn.push({ text, box });
      Object.assign(context, { fillStyle: color, strokeStyle: "#0e1117cc", lineWidth: 3 });
      context.setLineDash([]);
      context.strokeText(text, box[0], box[1] + 7);
      context.fillText(text, box[0], box[1] + 7);
    }
  },
};
