// The side panel: the selected NPC's state at `state.sampleTime`.

/**
 * Decodes the last query at or before `state.sampleTime`.
 * @param {NpcSeries} brain
 */
function getLastQuery(brain) {
  const query = run.tables.queries[brain.query.getValue("query", state.sampleTime)];
  if (!query) return undefined;
  const candidates = query.candidates.map(({ x, y, z, entity, verdict, is_picked: isPicked, score }) => {
    const position = /** @type {Point} */ ([x / 10, z / 10]);
    return {
      position, height: y / 10, name: run.strings[entity] ?? [x / 10, y / 10, z / 10].join(), verdict: run.strings[verdict].replaceAll("`", ""),
      isEntity: entity > 0, isPicked, score: score === null ? undefined : score / 100,
    };
  });
  return { site: query.site, time: brain.query.times[findIndexAt(brain.query.times, state.sampleTime)], candidates };
}

const panel = (() => {
  /** @typedef {{ name: string, value: string, note?: string, color?: string, fraction?: number, className?: string }} Row */

  const MAX_CLAIM_ROWS = 16;
  const hasChanged = createChangeDetector();

  /** @type {(id: string, rows: Row[]) => void} */
  function showRows(id, rows) {
    const list = getElement(id);
    while (list.children.length > rows.length) list.lastChild?.remove();
    while (list.children.length < rows.length) list.appendChild(createElement("li")).append(createElement("span"), createElement("span"), createElement("small"));
    rows.forEach(({ name, value, note = "", color = "#2a3242", fraction = 0, className = "" }, i) => {
      const row = /** @type {HTMLElement} */ (list.children[i]);
      const style = `--color: ${color}; --share: ${Math.round(clamp(fraction, 0, 1) * 100)}%;`;
      [name, value, note.replaceAll("`", "")].forEach((text, index) => setText(row.children[index], text));
      if (row.style.cssText !== style) row.style.cssText = style;
      row.className = className;
    });
    if (list.parentElement?.matches(".optional")) list.parentElement.hidden = !rows.length;
  }

  /**
   * @template {{ series: { getValue: (name: "present", time: number) => number } }} T
   * @param {T[]} channels
   */
  const filterPresent = channels => channels.filter(channel => channel.series.getValue("present", state.sampleTime));
  /** @param {Iterable<number>} values */
  const getMaximum = values => [...values].reduce((max, value) => Math.max(max, value), 1e-9);
  /** @type {<C extends string>(series: Series<C>, column: NoInfer<C>) => string | undefined} */
  const getString = (series, column) => run.strings[series.getValue(column, state.sampleTime)] ?? undefined;
  /** @type {WeakMap<object, number>} */
  const peaks = new WeakMap();

  /** @type {(brain: NpcSeries, running: string | undefined) => void} */
  function showNumbers(brain, running) {
    const time = state.sampleTime;
    const sampleChannel = /** @param {Channel<DriftColumn>} channel */ ({ key, series }) => ({ name: run.strings[key], number: evaluateDrift(series, time), series });
    const needs = filterPresent(brain.needs).map(sampleChannel);
    const max = getMaximum(needs.map(need => need.number));
    showRows("needs", needs.map(({ name, number }) => ({
      name, value: formatNumber(number), color: getColor(name), fraction: number / max,
      className: name === running ? "running" : formatNumber(number) === "0" ? "zero" : "",
    })));
    showRows("meters", filterPresent(getChannelsWithShared(brain, "meters")).map(meter => {
      const { name, number, series } = sampleChannel(meter);
      const level = getString(series, "level");
      const feeder = getString(series, "fed_by");
      if (!peaks.has(series)) peaks.set(series, getMaximum(series.getColumn("value")) / VALUE_SCALE);
      const notes = [level && `level ${level}`, meter.scopeName && `shared by ${meter.scopeName}`, meter.scopeName && feeder && `last fed by ${feeder}`];
      return { name, value: formatNumber(number), note: notes.filter(Boolean).join(" · "), color: getColor(name), fraction: number / (peaks.get(series) ?? 1) };
    }));
    const hate = filterPresent(brain.hate).map(sampleChannel).sort((a, b) => b.number - a.number);
    showRows("hate", hate.map(({ name, number, series }) => ({
      name, value: formatNumber(number), color: "#ff6f7d", fraction: number / hate[0].number, className: series.getValue("is_target", time) ? "running" : "",
    })));
  }

  /** @param {NpcSeries} brain */
  function showDetails(brain) {
    const time = state.sampleTime;
    showRows("triggers", filterPresent(brain.triggers).map(({ key, series }) => {
      const name = run.strings[key];
      const remainingSeconds = (series.getValue("due_time", time) - time) / 1000;
      const color = getColor(name);
      return remainingSeconds > 0 ? { name, value: `due in ${formatNumber(remainingSeconds)} s`, color } : { name, value: "", note: getString(series, "state"), color };
    }));
    const query = getLastQuery(brain);
    setText(getElement("query-site"), query ? `${source.formatSite(query.site)} at ${formatSeconds(query.time)} s` : "");
    getElement("query-site").dataset.site = String(query?.site ?? 0);
    showRows("query", query?.candidates.map(({ name, verdict, score, isPicked }) => ({
      name, value: score === undefined ? "" : formatNumber(score), note: verdict, color: isPicked ? layers.query.color : undefined,
      className: isPicked ? "running" : "",
    })) ?? []);
    const record = run.tables.relationships[brain.settings.getValue("relationships", time)];
    const relationships = record ? {
      owner: run.strings[record.owner],
      leader: run.strings[record.leader],
      region: run.strings[record.region],
      tags: record.tags.map(tag => run.strings[tag]).join(", "),
    } : {};
    showRows("ties", Object.entries(relationships).filter(([, value]) => value).map(([name, value]) => ({ name, value })));
    showRows("variables", filterPresent(getChannelsWithShared(brain, "variables")).map(({ key, series, scopeName }) => ({
      name: run.strings[key], note: scopeName && `shared by ${scopeName}`,
      value: series.getValue("is_text", time) ? `'${getString(series, "value")}'` : String(series.getValue("value", time) / VALUE_SCALE),
    })));
  }

  /** @param {Npc} npc */
  function showClaims(npc) {
    const claims = getSharingGroups(npc.brain).flatMap(group => filterPresent(group.claims).map(({ series }) => {
      const target = getString(series, "target");
      const label = getString(series, "label");
      const holder = getString(series, "holder");
      const until = series.getValue("expiry_time", state.sampleTime);
      const note = `held by ${holder}${until ? ` until ${formatNumber(until / 1000)} s` : ""}${group.id === DIRECTOR_ID ? " · among all NPCs" : ""}`;
      return { name: target + (label ? ` as ${label}` : ""), value: "", note, className: holder === npc.id ? "running" : "" };
    })).sort((a, b) => b.className.length - a.className.length);
    const hiddenCount = claims.splice(MAX_CLAIM_ROWS).length;
    showRows("claims", hiddenCount ? [...claims, { name: `and ${hiddenCount} more`, value: "" }] : claims);
  }

  /** @type {(npc: Npc) => string[]} */
  function getStatusParts(npc) {
    const time = state.sampleTime;
    const flags = npc.getFlags(time);
    const height = npc.getHeight(time);
    const groupSeries = getGroup(npc.brain);
    const group = groupSeries && getString(groupSeries.identity, "name");
    const leader = groupSeries && getString(groupSeries.identity, "leader");
    const asleep = npc.brain.settings.getValue("asleep", time);
    const detail = npc.brain.settings.getValue("detail", time);
    const memberCount = group && run.npcs.filter(other => getGroup(other.brain) === groupSeries).length;
    return [
      npc.sandbox.getValue("max_health", time) ? `hp ${formatNumber(npc.sandbox.getValue("health", time) / VALUE_SCALE)}` : "",
      ...(/** @type {const} */ (["dead", "paused", "hidden", "invisible", "held"])).filter(name => flags & FLAGS[name]),
      asleep ? "asleep" : "",
      detail > 1 ? `detail ${detail}` : "",
      Math.abs(height) >= 0.05 || level.getStoreys().length > 1 ? `height ${formatNumber(Math.round(height * 10) / 10)} m` : "",
      group ? `group ${group} of ${memberCount}${leader ? `, led by ${leader}` : ""}` : "",
    ].filter(className => flags && className);
  }

  /** @param {NpcSeries} brain */
  function showCause(brain) {
    const { text, site, meter } = run.tables.reasons[brain.reason.getValue("reason", state.sampleTime)] ?? { text: 0, site: 0, meter: 0 };
    const sharedMeter = filterPresent(getChannelsWithShared(brain, "meters")).find(channel => channel.key === meter && channel.scopeName);
    const feeder = sharedMeter && getString(sharedMeter.series, "fed_by");
    const description = (run.strings[text] ?? "").replaceAll("`", "") + (feeder ? `; ${run.strings[meter]} was last fed by ${feeder}` : "");
    setText(getElement("cause"), description);
    Object.assign(getElement("cause"), { hidden: !description }).dataset.site = String(site);
  }

  function draw() {
    const npc = state.selected;
    const time = state.sampleTime;
    trace.show();
    if (!hasChanged(run, npc, time, state.pinned)) return;
    getElement("numbers").hidden = getElement("npc").hidden = !npc;
    if (!npc) {
      for (const id of ["npctype", "status", "cause"]) setText(getElement(id), "");
      setText(getElement("running"), "There are no NPCs.");
      return source.show([]);
    }
    const { brain } = npc;
    const type = run.strings[run.tables.types[brain.identity.getValue("npc_type", time)]?.name];
    const running = getString(brain.running, "behavior");
    setText(getElement("npctype"), type ? `type ${type}` : "");
    setText(getElement("status"), getStatusParts(npc).join(" · "));
    setText(getElement("running"), running ?? (type ? "nothing runs" : npc.getFlags(time) ? "not recorded yet" : "not in the world"));
    getElement("running").style.color = running ? getColor(running) : "var(--dim)";
    showCause(brain);
    showNumbers(brain, running);
    showDetails(brain);
    showClaims(npc);
    source.show(running && run.tables.stacks[brain.operation.getValue("stack", time)] || []);
  }

  return { draw };
})();
