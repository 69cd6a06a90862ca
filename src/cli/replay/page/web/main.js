// Entry point: opens the recording, syncs the URL with the view, and polls the server of a served page.

/** @type {(id: string, text: string | null | undefined) => void} */
function setNotice(id, text) {
  Object.assign(getElement(id), { hidden: !text, textContent: text ?? "" });
}

/** Syncs the view with the URL fragment, such as `#npc=wolf&at=12.5`. */
const urlState = (() => {
  /** In milliseconds. Browsers rate-limit `history.replaceState`. */
  const MIN_WRITE_INTERVAL = 100;
  const hasViewChanged = createChangeDetector();
  let isThrottled = false;

  function applyUrl() {
    const parameters = new URLSearchParams(location.hash.slice(1));
    const id = parameters.get("npc");
    const timeText = parameters.get("at");
    const npc = run.npcs.find(candidate => candidate.id === id);
    const time = Math.round(Number(timeText) * 1000);
    selectNpc(npc ?? run.npcs[0]);
    stopAt(timeText === null ? run.isGrowing ? run.end : run.start : time || 0);
    state.storey = parameters.get("storey")?.match(/^(all|\d+)$/)?.[0] ?? "npc";
    const span = `${formatNumber(run.start / 1000)} to ${formatNumber(run.end / 1000)} s`;
    setNotice("url-warning", [
      id !== null && !npc && `There is no NPC “${id}” here${state.selected ? `, so this shows ${state.selected.id}` : ""}.`,
      timeText !== null && time !== state.sampleTime && `There is no time “${timeText}” here: the recording runs from ${span}.`,
    ].filter(Boolean).join(" "));
    hasViewChanged(state.selected?.id, state.sampleTime, state.storey);
  }

  function writeUrl() {
    const parameters = new URLSearchParams(state.selected ? { npc: state.selected.id } : {});
    // Without a time, a growing recording opens at its end.
    if (!run.isGrowing || state.sampleTime < run.end) parameters.set("at", String(state.sampleTime / 1000));
    if (state.storey !== "npc") parameters.set("storey", state.storey);
    try {
      history.replaceState(null, "", `#${parameters}`);
    } catch {
      // `replaceState` throws in an editor's embedded frame.
    }
  }

  function updateUrl() {
    if (isThrottled || state.playing || !hasViewChanged(state.selected?.id, state.sampleTime, state.storey)) return;
    writeUrl();
    setNotice("url-warning", "");
    isThrottled = true;
    setTimeout(() => { isThrottled = false; updateUrl(); }, MIN_WRITE_INTERVAL);
  }

  return { applyUrl, updateUrl };
})();

/** @param {Run} next */
function setRun(next) {
  run = next;
  // Behaviors that run get their colors first, so that few of those share one.
  for (const { brain } of run.npcs) assignColors([...new Set(brain.running.getColumn("behavior"))].filter(Boolean).map(stringId => run.strings[stringId]));
  for (const { brain } of run.npcs) {
    assignColors(brain.needs.map(channel => run.strings[channel.key]));
    assignColors(getChannelsWithShared(brain, "meters", brain.identity.times[0]).map(channel => run.strings[channel.key]));
  }
  const options = run.npcs.map(npc => npc.id);
  const list = getSelect("npc");
  // Replacing the options closes an open dropdown, so do that only if they changed.
  if (options.join("\n") !== [...list.options].map(option => option.value).join("\n")) list.replaceChildren(...options.map(id => new Option(id, id)));
  getElement("failures").replaceChildren(...run.failures.map(({ site, message, help, time }, i) => {
    const button = createElement("button", "", "link");
    button.dataset.failure = String(i);
    button.append(createElement("time", `${formatSeconds(time)} s`), ` Line ${run.sites[site]?.line}: ${message.replace(/^timeText [\d.]+ s: /, "")}`);
    if (help) button.append(createElement("small", help));
    const item = createElement("li");
    item.append(button);
    return item;
  }));
  setText(getElement("failed-count"), `${run.failures.length} failed`);
  getElement("failed").hidden = !run.failures.length;
  Object.assign(timeSlider, { min: run.start, max: run.end });
  document.title = `${run.title} · npctype replay`;
  setText(getElement("title"), run.title);
  setText(getElement("end"), formatNumber(run.end / 1000));
  setNotice("notice", run.notice);
}

/** Keeps the NPC and the time across updates, except that a view at the end of a growing recording stays at the end. */
async function pollServer() {
  /** `requestedView` is restored after a run that lacked its NPC or its time. */
  let etag = "";
  let requestedView = { id: state.selected?.id, time: state.sampleTime };
  let shownView = requestedView;
  for (;;) {
    await new Promise(resolve => setTimeout(resolve, 300));
    const response = await fetch("/", { headers: { "If-None-Match": etag }, cache: "no-store" }).catch(() => undefined);
    const text = response?.status === 200 ? await response.text().catch(() => undefined) : undefined;
    setNotice("notice", response ? run.notice : "npctype has stopped, so this page no longer changes");
    if (!text) continue;
    etag = response?.headers.get("ETag") ?? "";
    const next = await readRun(new DOMParser().parseFromString(text, "text/html"));
    const staysAtEnd = run.isGrowing && state.sampleTime >= run.end;
    const wasEmpty = !run.npcs.length;
    if (state.selected?.id !== shownView.id || state.sampleTime !== shownView.time) requestedView = { id: state.selected?.id, time: state.sampleTime };
    setRun(next);
    if (wasEmpty) layers.allNpcs.on = run.npcs.length <= 4;
    selectNpc(run.npcs.find(candidate => candidate.id === requestedView.id) ?? run.npcs[0]);
    seek(staysAtEnd ? run.end : requestedView.time);
    shownView = { id: state.selected?.id, time: state.sampleTime };
    if (wasEmpty && !staysAtEnd) urlState.applyUrl();
    requestRedraw();
  }
}

const ready = readRun(document).then(first => {
  setRun(first);
  layers.allNpcs.on = run.npcs.length <= 4;
  urlState.applyUrl();
  addEventListener("hashchange", () => { urlState.applyUrl(); requestRedraw(); });
  bindButtonsAndKeys();
  bindLists();
  bindCanvases();
  draw();
  if (run.isServed) void pollServer();
});
ready.catch(error => setNotice("notice", `This page cannot be read: ${error}`));
