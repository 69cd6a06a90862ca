// The trace view: the selected NPC's lines, interleaved with the world's.

const trace = (() => {
  /** Rows are created lazily, one block at a time, when the block approaches the viewport. */
  const ROWS_PER_BLOCK = 100;
  const ROW_HEIGHT = 18.4;
  const container = getElement("trace");
  const haveLinesChanged = createChangeDetector();
  const hasIndexChanged = createChangeDetector();
  const observer = new IntersectionObserver(
    entries => entries.forEach(entry => entry.isIntersecting && fillBlock(blocks.indexOf(entry.target))),
    { root: container, rootMargin: "600px" },
  );
  /** @type {Line[]} */
  let lines = [];
  /** @type {Element[]} */
  let blocks = [];
  /** @type {WeakMap<Element, Line>} */
  const lineOfRow = new WeakMap();
  const options = { showsWorld: true };

  /** @param {number} index */
  function fillBlock(index) {
    const block = /** @type {HTMLElement | undefined} */ (blocks[index]);
    if (!block || block.firstChild) return;
    block.style.height = "";
    block.append(...lines.slice(index * ROWS_PER_BLOCK, (index + 1) * ROWS_PER_BLOCK).map(line => {
      const row = createElement("li", "", line.kind);
      const repeats = line.count > 1 ? ` (×${line.count}, to ${formatNumber((line.time + line.duration) / 1000)})` : "";
      row.append(createElement("time", formatSeconds(line.time)), createElement("span", line.formatText() + repeats));
      lineOfRow.set(row, line);
      return row;
    }));
  }

  function update() {
    if (!haveLinesChanged(run, state.selected, options.showsWorld)) return;
    const world = options.showsWorld ? run.log : [];
    let mergedCount = 0;
    lines = (state.selected?.getLog() ?? []).flatMap(line => [...world.slice(mergedCount, mergedCount = Math.max(line.worldLineCount, mergedCount)), line]);
    lines = lines.concat(world.slice(mergedCount));
    observer.disconnect();
    blocks = Array.from({ length: Math.ceil(lines.length / ROWS_PER_BLOCK) }, (_, index) => {
      const block = createElement("ol");
      block.style.height = `${Math.min(lines.length - index * ROWS_PER_BLOCK, ROWS_PER_BLOCK) * ROW_HEIGHT}px`;
      observer.observe(block);
      return block;
    });
    container.replaceChildren(...blocks);
  }

  /** The index of `state.line`, or else of the last line at or before `state.sampleTime`. */
  function getCurrentIndex() {
    update();
    const last = findIndexAt(lines, state.sampleTime, line => line.time);
    return state.line?.time === state.sampleTime && lines.includes(state.line) ? lines.lastIndexOf(state.line, last) : last;
  }

  function show() {
    const index = getCurrentIndex();
    const block = Math.floor(Math.max(index, 0) / ROWS_PER_BLOCK);
    if (!hasIndexChanged(lines, index)) return;
    container.querySelector(".now")?.classList.remove("now");
    [block - 1, block, block + 1].forEach(fillBlock);
    blocks.forEach((other, i) => other.classList.toggle("later", i > block || index < 0));
    const row = /** @type {HTMLElement | undefined} */ (blocks[block]?.children[Math.max(index, 0) % ROWS_PER_BLOCK]);
    if (!row) return;
    row.classList.toggle("now", index >= 0);
    const top = row.offsetTop - container.scrollTop;
    if (top < 0 || top + row.offsetHeight > container.clientHeight) container.scrollTop = row.offsetTop + row.offsetHeight - container.clientHeight * 0.7;
  }

  /**
   * The nearest line that `matches`: after the current line if `direction` is positive, otherwise before.
   * @type {(direction: number, matches: (line: Line) => boolean) => Line | undefined}
   */
  function findAdjacentLine(direction, matches) {
    const index = getCurrentIndex();
    if (direction > 0) return lines.find((line, i) => i > index && matches(line));
    const isAtLine = lines[index]?.time === state.sampleTime;
    return lines.findLast((line, i) => i <= index - Number(isAtLine) && matches(line));
  }

  return { show, findAdjacentLine, options, lineOfRow };
})();
