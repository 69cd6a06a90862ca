// The source view: an excerpt of an XML file, with one line highlighted.

const source = (() => {
  const CONTEXT_LINE_COUNT = 150;
  const MAX_LINE_LENGTH = 2000;
  const COMMENT_START = "<" + "!--";
  const container = getElement("source");
  const hasRunChanged = createChangeDetector();
  const hasStackChanged = createChangeDetector();
  const hasSiteChanged = createChangeDetector();
  /**
   * Rendered excerpts by file and first line. They are cached because a script often switches files.
   * @type {Map<string, HTMLElement>}
   */
  const excerpts = new Map();

  /** @param {number} site */
  const formatSite = site => `${run.files[run.sites[site].file].name.split(/[\\/]/).at(-1)}:${run.sites[site].line}`;

  /**
   * Splits lines into plain text, tags, strings and comments.
   * @type {(lines: string[], first: number) => HTMLElement[]}
   */
  function highlightLines(lines, first) {
    const before = lines.slice(0, first).join("\n");
    let closer = before.lastIndexOf(COMMENT_START) > before.lastIndexOf("-->") ? "-->" : "";
    return lines.slice(first, first + 3 * CONTEXT_LINE_COUNT).map((line, i) => {
      const row = createElement("div");
      row.dataset.line = String(first + i + 1);
      row.style.setProperty("--hang", `${Math.min(line.search(/[^ ]|$/), 24) + 4}ch`);
      for (const token of truncateMiddle(line, MAX_LINE_LENGTH).split(/([<]!--|-->|<\/?[\w:-]+|\/?>|["'])/).filter(Boolean)) {
        const inside = closer;
        if (token === closer) closer = "";
        else if (!closer && token === COMMENT_START) closer = "-->";
        else if (!closer && /^["']$/.test(token)) closer = token;
        const within = inside || closer;
        const kind = within ? within === "-->" ? "comment" : "string" : /^<|>$/.test(token) ? "tag" : "";
        row.append(kind ? createElement("span", token, kind) : token);
      }
      return row;
    });
  }

  /**
   * Shows the site that is pinned, or else the first of the stack.
   * @param {number[]} stack The running operation, and the calls that led to it.
   */
  function show(stack) {
    if (hasRunChanged(run)) {
      excerpts.clear();
      container.replaceChildren();
    }
    const site = state.pinned[0] ?? stack[0] ?? 0;
    const linkedSites = [...state.pinned.filter(pinnedSite => !stack.includes(pinnedSite)).sort((a, b) => a - b), ...stack];
    if (hasStackChanged(run, site, linkedSites.join())) {
      getElement("stack").replaceChildren(...linkedSites.map(linkedSite => {
        const button = createElement("button", (stack.indexOf(linkedSite) > 0 ? "← " : "") + formatSite(linkedSite), "link");
        Object.assign(button, { title: run.files[run.sites[linkedSite].file].name, ariaPressed: String(linkedSite === site) });
        button.dataset.site = String(linkedSite);
        return button;
      }));
    }
    if (!hasSiteChanged(run, site)) return;
    container.querySelector(".here")?.classList.remove("here");
    container.querySelector(".open")?.classList.remove("open");
    if (!site) return;
    const { file, line } = run.sites[site];
    const first = Math.max(Math.floor(line / CONTEXT_LINE_COUNT) - 1, 0) * CONTEXT_LINE_COUNT;
    const key = `${file}:${first}`;
    const excerpt = excerpts.get(key) ?? container.appendChild(createElement("div", "", "excerpt"));
    if (!excerpts.has(key)) excerpt.append(...highlightLines(run.files[file].getLines(), first));
    excerpts.set(key, excerpt);
    excerpt.classList.add("open");
    excerpt.children[line - 1 - first]?.classList.add("here");
    centerCurrentLine();
  }

  function centerCurrentLine() {
    const row = /** @type {HTMLElement?} */ (container.querySelector(".here"));
    const excerpt = row?.parentElement;
    if (row && excerpt) excerpt.scrollTop = row.offsetTop - (excerpt.clientHeight - row.offsetHeight) / 2;
  }

  return { show, formatSite, resize: centerCurrentLine };
})();
