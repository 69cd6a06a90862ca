// The selected NPC's timeline charts, on one time axis. Playback moves only the playhead.

const charts = (() => {
  /** @typedef {{ name: string, color: string, spans: { from: number, to: number, name?: string }[] }} Lane */
  /** @typedef {{ color: string, points: Point[] }} PlotLine */

  const RIGHT_MARGIN = 16;
  const AXIS_HEIGHT = 20;
  const PLOT_GAP = 10;
  const EVENT_COLORS = new Map([["marker", "#b79cf5"], ["lifecycle", "#e2e7f0"], ["error", "#ff7b72"]]);
  const canvas = /** @type {HTMLCanvasElement} */ (getElement("chart"));
  const hasChanged = createChangeDetector();
  /** The zoomed time range. A `length` of 0 shows the whole recording. */
  const zoomed = { from: 0, length: 0 };
  let width = 1;
  let height = 1;
  let left = 112;
  let from = 0;
  let length = 1;
  /**
   * The names of the lanes, from the top.
   * @type {string[]}
   */
  let laneNames = [];

  const getPlotWidth = () => Math.max(width - left - RIGHT_MARGIN, 1);
  /** @param {number} time */
  const timeToX = time => left + (time - from) / length * getPlotWidth();
  /** @param {number} x */
  const xToTime = x => from + clamp((x - left) / getPlotWidth(), 0, 1) * length;

  /**
   * Zooms around the playhead, which therefore stays in view.
   * @param {number} factor
   */
  function zoom(factor) {
    const requestedLength = Math.max(length / factor, 1000);
    Object.assign(zoomed, { from: state.time - (state.time - from) / length * requestedLength, length: requestedLength < run.end - run.start ? requestedLength : 0 });
  }

  /** @type {(text: string, x: number, y: number, align: CanvasTextAlign, color?: string) => void} */
  function drawText(text, x, y, align, color = "#929db2") {
    Object.assign(context, { textAlign: align, fillStyle: color });
    context.fillText(text, x, y);
  }

  /** @type {(color: string, ...box: Box) => void} */
  function fillRect(color, ...box) {
    context.fillStyle = color;
    context.fillRect(...box);
  }

  /** @type {(top: number, areaHeight: number, draw: () => void) => void} */
  function drawClipped(top, areaHeight, draw) {
    context.save();
    context.beginPath();
    context.rect(left - 1, top - 2, getPlotWidth() + 3, areaHeight + 4);
    context.clip();
    draw();
    context.restore();
  }

  /** @type {(lanes: Lane[], top: number, laneHeight: number) => void} */
  function drawLanes(lanes, top, laneHeight) {
    laneNames = lanes.map(lane => lane.name);
    lanes.forEach((lane, i) => {
      const y = top + i * laneHeight;
      drawText(truncateMiddle(lane.name, Math.floor(left / 6.6)), left - 8, y + laneHeight / 2, "right", lane.color);
      fillRect("#ffffff08", left, y + 1, getPlotWidth(), laneHeight - 2);
      drawClipped(y, laneHeight, () => {
        for (const span of lane.spans.filter(span => span.to >= from && span.from <= from + length)) {
          const x = Math.max(timeToX(span.from), left - 2);
          const spanWidth = Math.max(timeToX(Math.min(span.to, from + length)) - x, 2);
          const { name } = span;
          fillRect(name ? EVENT_COLORS.get(lane.name === "events" ? name : "") ?? getColor(name) : lane.color, x, y + 1, spanWidth, laneHeight - 2);
          if (name && spanWidth > 20 && context.measureText(name).width + 8 < spanWidth) drawText(name, x + 4, y + laneHeight / 2, "left", "#0e1117");
        }
      });
    });
  }

  /**
   * One lane per behavior that ran and per trigger that fired. Lanes are merged if they exceed `availableHeight`.
   * @type {(npc: Npc, availableHeight: number) => Lane[]}
   */
  function buildLanes(npc, availableHeight) {
    /** @type {(spans: Required<Lane["spans"][0]>[], prefix: string) => Lane[]} */
    const createLanePerName = (spans, prefix) => [...new Set(spans.map(span => span.name))].map(name => ({
      name: prefix + name, color: getColor(name), spans: spans.filter(span => span.name === name).map(span => ({ from: span.from, to: span.to })),
    }));
    const behaviors = npc.brain.running.getSpans("behavior").map(span => ({ ...span, name: run.strings[span.value] }));
    const firings = npc.getLog().filter(line => line.kind === "trigger").map(line => ({ from: line.time, to: line.time, name: line.topic }));
    assignColors([...new Set(firings.map(firing => firing.name))]);
    const events = [...run.log, ...npc.getLog()].filter(line => EVENT_COLORS.has(line.kind)).map(line => ({ from: line.time, to: line.time, name: line.kind }));
    /** @type {(name: string, spans: Lane["spans"]) => Lane[]} */
    const createSharedLane = (name, spans) => spans.length ? [{ name, color: "#929db2", spans }] : [];
    const layouts = [
      [...createLanePerName(behaviors, ""), ...createLanePerName(firings, "↯ ")],
      [...createSharedLane("behavior", behaviors), ...createLanePerName(firings, "↯ ")],
      [...createSharedLane("behavior", behaviors), ...createSharedLane("triggers", firings)],
    ];
    return [...createSharedLane("events", events), ...layouts.find(layout => (layout.length + 1) * 11 <= availableHeight) ?? layouts[2]];
  }

  /** @type {(channel: Channel<DriftColumn>) => PlotLine[]} */
  function buildDriftLines({ key, series }) {
    const { times } = series;
    const presence = series.getColumn("present");
    const until = from + length;
    /** @type {PlotLine[]} */
    const lines = [];
    for (let i = Math.max(findIndexAt(times, from), 0), isJoined = false; times[i] <= until; isJoined = presence[i++] !== 0) {
      if (!presence[i]) continue;
      if (!isJoined) lines.push({ color: getColor(run.strings[key]), points: [] });
      for (const time of [Math.max(times[i], from), Math.min(times[i + 1] ?? until, until)]) {
        lines[lines.length - 1].points.push([time, evaluateDrift(series, time, i)]);
      }
    }
    return lines;
  }

  /** @type {(title: string, lines: PlotLine[], top: number, areaHeight: number) => void} */
  function drawPlot(title, lines, top, areaHeight) {
    let min = 0;
    let max = 0;
    for (const [, value] of lines.flatMap(line => line.points)) {
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    const step = getNiceStep((max - min || 1) / Math.max(Math.floor(areaHeight / 22), 1));
    max = Math.max(Math.ceil(max / step) * step, min < 0 ? 0 : step);
    min = Math.floor(min / step) * step;
    /** @param {number} value */
    const valueToY = value => top + areaHeight - (value - min) / (max - min) * areaHeight;
    drawText(title, left > 100 ? 14 : 4, top + areaHeight / 2, "left");
    for (let i = 0; i <= Math.round((max - min) / step); i++) {
      const value = min + i * step;
      fillRect("#ffffff12", left, Math.round(valueToY(value)), getPlotWidth(), 1);
      drawText(Math.abs(value) < 1e6 ? String(+value.toPrecision(4)) : value.toExponential(0), left - 8, valueToY(value), "right");
    }
    drawClipped(top, areaHeight, () => {
      // Skip lines that are always 0, which would only cover the others.
      for (const { color, points } of lines.filter(line => line.points.some(([, value]) => value))) {
        tracePolyline(points.map(([time, value]) => [timeToX(time), valueToY(value)]));
        stroke(color, 1.5);
      }
    });
  }

  function drawAxis() {
    const step = getNiceStep(length / getPlotWidth() * 60);
    for (let time = Math.ceil(from / step) * step; time <= from + length; time += step) {
      fillRect("#ffffff0b", Math.round(timeToX(time)), 4, 1, height - AXIS_HEIGHT - 4);
      drawText(`${formatNumber(time / 1000)} s`, Math.min(timeToX(time), width - 20), height - AXIS_HEIGHT / 2, "center");
    }
  }

  function markFailures() {
    getElement("marks").replaceChildren(...run.failures.flatMap((failure, i) => {
      if (failure.time < from || failure.time > from + length) return [];
      const mark = Object.assign(createElement("button", "✕"), { title: failure.message, ariaLabel: `Failed: ${failure.message}` });
      mark.dataset.failure = String(i);
      mark.style.left = `${timeToX(failure.time)}px`;
      return [mark];
    }));
  }

  function redraw() {
    context = prepareCanvas(canvas, width, height);
    fillRect("#151a23", 0, 0, width, height);
    Object.assign(context, { font: `11px ${FONT}`, textBaseline: "middle" });
    drawAxis();
    markFailures();
    const npc = state.selected;
    if (!npc) return;
    const top = run.failures.length ? 20 : 4;
    const availableHeight = height - AXIS_HEIGHT - 6 - top;
    const lanes = buildLanes(npc, availableHeight * 0.52);
    const laneHeight = clamp(availableHeight * 0.52 / lanes.length, 11, 15);
    const plotsTop = top + lanes.length * laneHeight + 4;
    drawLanes(lanes, top, laneHeight);
    const meters = [...npc.brain.identity.times].flatMap(time => getChannelsWithShared(npc.brain, "meters", time));
    const heights = npc.y.getColumn("value");
    const changesHeight = heights.some(y => Math.abs(y - heights[0]) > 50);
    /** @type {Point[]} */
    const heightPoints = Array.from(heights, (y, i) => [npc.y.times[i], y / 100]);
    const plots = [
      { title: "NEEDS", lines: npc.brain.needs.flatMap(buildDriftLines) },
      { title: "METERS", lines: [...new Map(meters.map(meter => [meter.series, meter])).values()].flatMap(buildDriftLines) },
      { title: "HEIGHT", lines: changesHeight ? [{ color: "#8fa6d0", points: heightPoints.concat([[run.end, npc.getHeight(run.end)]]) }] : [] },
    ].filter(plot => plot.lines.length);
    const plotHeight = (top + availableHeight - plotsTop) / plots.length;
    plots.forEach(({ title, lines }, i) => drawPlot(title, lines, plotsTop + PLOT_GAP + i * plotHeight, plotHeight - PLOT_GAP - 4));
  }

  function draw() {
    left = width < 520 ? 84 : 112;
    length = zoomed.length || Math.max(run.end - run.start, 1);
    if (state.time < zoomed.from || state.time > zoomed.from + length) zoomed.from = state.time - length * 0.1;
    from = zoomed.from = clamp(zoomed.from, run.start, Math.max(run.end - length, run.start));
    if (hasChanged(run, state.selected, from, length, width, height, devicePixelRatio)) redraw();
    getElement("playhead").style.transform = `translateX(${timeToX(state.time)}px)`;
  }

  /** @param {DOMRectReadOnly} box */
  const resize = box => { ({ width, height } = box); };

  return { draw, zoom, xToTime, timeToX, resize, getLaneNames: () => laneNames };
})();
