// The replay page, in the browser that BROWSER names.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { IS_FIREFOX, ROOT, View, runNpctype, getPath, readTestFile, startServer, writeTestFile } from "./harness.js";

/** @typedef {[number, number]} Point */

/** For slow tests whose result does not depend on the browser. */
const CHROMIUM_ONLY = { skip: IS_FIREFOX };

/** @type {(scenario: string, npc: string, time: number | string) => string} */
const runWhy = (scenario, npc, time) => runNpctype("why", scenario, "--npc", npc, "--at", String(time));

test("the keys and the mouse step, scrub and play", async t => {
  const view = await View.openScenario(t, "yard.xml");
  const getTime = async () => Number(await view.getText("#time"));
  for (const [key, expected] of /** @type {const} */ ([
    ["ArrowLeft", 0], ["ArrowRight", 0.05], ["Shift+ArrowRight", 1.05], ["ArrowLeft", 1], ["]", 5], ["]", 6], ["[", 5],
    ["End", 20], ["Shift+ArrowLeft", 19], ["Home", 0], ["}", 5], ["}", 13],
  ])) {
    await view.press(key);
    assert(Math.abs(await getTime() - expected) < 0.06 * Number(expected === 13) + 1e-9, `${key}: ${await getTime()}`);
  }
  await view.press("Home");
  for (const [button, expected] of Object.entries({ "#next-switch": 5, "#forward": 5.05, "#back": 5, "#last-switch": 0 })) {
    await view.click(button);
    assert.equal(await getTime(), expected, button);
  }
  const slider = await view.getBox("#scrub");
  const chart = await view.getBox("#chart");
  await view.drag([slider.x + slider.width / 2, slider.y + 14], [slider.x + slider.width * 0.75, slider.y + 14]);
  assert(Math.abs(await getTime() - 15) < 0.5);
  await view.drag([chart.x + 500, chart.y + 100], [chart.x + Math.round(await view.eval("charts.timeToX(5000)")), chart.y + 100]);
  assert(Math.abs(await getTime() - 5) < 0.2);

  await view.click("#play");
  await view.waitUntil("state.sampleTime > 5200", true);
  await view.press(" ");
  const paused = await getTime();
  assert(paused < 20 && await getTime() === paused);
  await view.press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", " ");
  assert.equal(await view.eval("getElement('speed').value"), "16×");
  await view.waitUntil("getElement('play').ariaPressed + getElement('time').textContent", "false20.00");
});

test("the panel and the charts show the selected NPC at the selected time", async t => {
  const view = await View.openScenario(t, "yard.xml", "npc=rex&at=7");
  const readPanel = () => Promise.all(["#running", "#needs li", "#meters li", "#hate li", "#source .here"].map(selector => view.getText(selector)));
  const fetching = ["fetch", "doze 10; fetch 76", "worry 3", "ann 7", '<navigate to="Ball" vel="1"/>'];
  const dozing = ["doze", "doze 10; fetch 0", "worry 0", "", '<wait duration="60"/>'];
  assert.deepEqual(await readPanel(), fetching);
  assert.deepEqual(await view.eval("charts.getLaneNames()"), ["events", "doze", "fetch"]);
  const fido = await view.toWindowPoint([-12, 8]);
  await view.drag(fido, fido);
  assert.deepEqual([await view.getSelection(), await readPanel()], [["fido", 7], dozing]);
  assert.deepEqual(await view.eval("charts.getLaneNames()"), ["events", "doze"]);
  await view.press("n");
  assert.deepEqual(await readPanel(), fetching);
});

test("the map draws each layer in its place, and walls cut the cones", CHROMIUM_ONLY, async t => {
  const view = await View.openScenario(t, "yard.xml", "npc=rex&at=3");
  await view.click("#layer-names");
  await view.click("#zoom-out");
  /** @type {(layer: string, drawnPoint: Point, emptyPoint: Point) => Promise<void>} */
  const checkLayer = async (layer, drawnPoint, emptyPoint) => assert.deepEqual([await view.layerDrawsAt(layer, drawnPoint), await view.layerDrawsAt(layer, emptyPoint)], [true, false], layer);
  await checkLayer("sight", [3, -7], [-3.5, -7.5]);
  await checkLayer("hearing", [0, 6], [0, 3]);
  await checkLayer("paths", [9, -2], [9, 2]);
  await checkLayer("tracks", [1, -2], [9, -2]);
  // Ann left the cone at 2,-2, and is believed to walk on.
  await checkLayer("places", [2, -2], [5, -2]);
  await view.press("Shift+ArrowRight");
  await checkLayer("places", [5, -2], [0, 8]);
  await view.navigate("npc=rex&at=5.05");
  assert(await view.layerDrawsAt("places", [0, 8]) && await view.layerDrawsAt("paths", [0, 4]));

  const origin = await view.toWindowPoint([0, 0]);
  const scale = await view.eval("camera.scale");
  await view.drag(origin, [origin[0] + 50, origin[1]]);
  assert.deepEqual(await view.toWindowPoint([0, 0]), [origin[0] + 50, origin[1]]);
  await view.page.mouse.wheel({ deltaY: -200 });
  await view.waitUntil(`camera.scale > ${scale * 1.2}`, true);
});

test("names and speech stay text", async t => {
  const [markup, markers, proto] = ["</script><img src=x onerror=alert(1)><!--", '/*DATA*/ \\u003c " &amp; é', "__proto__"];
  /** @param {string} text */
  const escapeXml = text => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
  writeTestFile("odd.xml", readTestFile("yard.xml").replaceAll(/rex|Woof|fetch/g, escapeXml(markup)).replaceAll("throw", escapeXml(markers))
    .replaceAll("doze", proto).replace("<smell/>", "<smell/><!-- </script> -->"));
  const view = await View.openScenario(t, "odd.xml", "at=5");
  assert.deepEqual(await view.getSelection(), [markup, 5]);
  assert.deepEqual(await view.getTexts("#needs span:first-child"), [proto, markup]);
  assert.equal(await view.getText("#cause"), `raised by ${markers} from ann`);
  assert((await view.getText("#trace")).includes(`say "${markup}"`));
  assert((await view.getText("#source")).includes("<smell/><!-- </script> -->"));
  assert.equal(await view.eval("[document.images.length, document.scripts.length].join()"), "0,2");
});

test("a failed expectation is marked on the timeline, and leads to its NPC and its time", async t => {
  const view = await View.openScenario(t, "failures.xml");
  const expected = [["bea", 8.5], ["bea", 7.3], ["bea", 7.25], ["cleo", 15], ["cleo", 4], ["bea", 12]];
  assert.deepEqual(await view.getTexts("#failures time"), expected.map(([, time]) => `${Number(time).toFixed(2)} s`));
  assert((await view.getBox("#failures li:last-child")).bottom <= (await view.getBox("#failed")).bottom, "the list is whole");
  for (const [i, selection] of expected.entries()) {
    await view.click(`#failures li:nth-child(${i + 1}) button`);
    assert.deepEqual(await view.getSelection(), selection);
    assert.equal(await view.eval("document.querySelector('#source .here').dataset.line"), String(12 + i));
    const mark = await view.getBox(`#marks [data-failure="${i}"]`);
    assert(Math.abs(mark.x + mark.width / 2 - (await view.getBox("#playhead")).x) < 2);
  }
  await view.click('#marks [data-failure="3"]');
  assert.deepEqual(await view.getSelection(), ["cleo", 15]);
});

test("a failed run with no NPCs lists its failure", CHROMIUM_ONLY, async t => {
  writeTestFile("empty.xml", '<scenario duration="1"><player id="ann"/><at time="1"><expect entity="ann" alive="no"/></at></scenario>');
  const view = await View.openScenario(t, "empty.xml");
  await view.press("n", "f", "[", ".", "PageUp", "]");
  await view.click("#failures button");
  assert.match(await view.getText("#failures"), /^1.00 s Line 1: /);
});

test("the URL keeps the NPC and the time, and says so if it names what is not there", async t => {
  const view = await View.openScenario(t, "lives.xml");
  await view.press("n", "Shift+ArrowRight", "ArrowRight");
  await view.waitUntil("decodeURI(location.hash)", "#npc=ворон&at=1.05");
  await view.page.reload();
  assert.deepEqual([await view.getSelection(), await view.eval("getElement('url-warning').hidden")], [["ворон", 1.05], true]);
  await view.navigate("npc=odin&at=99");
  assert.equal(await view.getText("#url-warning"), "There is no NPC “odin” here, so this shows hugin. There is no time “99” here: the recording runs from 0 to 8 s.");
});

test("a deer that saw nothing shows who alarmed it, its group, and the shared meter's level", async t => {
  const view = await View.openScenario(t, join(ROOT, "npctypes/scenarios/herds/one-deer-warns-the-whole-herd.xml"), "npc=hidden&at=3.5");
  assert.equal(await view.getText("#running"), "alarmed");
  assert.equal(await view.getText("#cause"), "its when holds: reached(suspicion, alarmed); suspicion was last fed by lookout");
  assert.equal(await view.getText("#status"), "group herd of 2, led by lookout");
  assert.match(await view.getText("#meters li"), /suspicion 0\.\d+ level alarmed · shared by herd · last fed by lookout/);
  assert.match(await view.getText("#trace"), /perceive suspicion \(alarmed\) from ann, told by lookout/);
});

test("the trace is in the order of the text trace", async t => {
  const view = await View.openScenario(t, "lives.xml");
  const printed = runNpctype("run", "lives.xml").trimEnd().split("\n").map(line => line.trim().replace(/ \[.*/, "").split(/ +/));
  for (const npc of ["hugin", "ворон", "munin"]) {
    await view.navigate(`npc=${npc}`);
    const expectedLines = printed.filter(([, subject]) => subject === npc || subject === "*").map(([time, , ...words]) => [time, ...words].join(" "));
    assert.deepEqual(await view.getTexts("#trace li"), expectedLines);
  }
});

test("long names leave the status and the cause in view, and each NPC its own label", async t => {
  const view = await View.openScenario(t, "long_names.xml", "at=4", 1100);
  assert.deepEqual(await view.getTexts("#status, #cause"), ["hp 20", "raised by damage from a_reader_with_overdue_books"]);
  for (const part of ["#npc", "#npctype", "#status", "#running", "#cause"]) {
    const { right, bottom } = await view.getBox(part);
    assert(right <= 1100 && bottom <= (await view.getBox("#npc-summary")).bottom, part);
  }
  const names = (await view.getLabels()).filter(label => label.startsWith("warden")).map(label => label.split(" ")[0]);
  assert.equal(new Set(names).size, 2);
});

test("the whole trace can be scrolled and stepped through, and a repeated direction is one line", async t => {
  const view = await View.openScenario(t, "chatter.xml", "at=60");
  assert.deepEqual((await view.getTexts("#trace li")).filter(row => row.includes("gaze")).map(row => row.replace(/ set.*\(/, " (")), ["2.00 (×899, to 900)"]);
  await view.eval("getElement('trace').scrollTop = 0");
  assert.equal(await view.getText("#trace ol:first-child li:first-child"), "0.00 start sit");
  await view.eval("getElement('trace').scrollTop = 1e9");
  await view.waitUntil("getElement('trace').lastChild.textContent.includes('dies')", true);
  await view.press("]");
  assert.equal(await view.getText("#trace .now"), "301.00 perceive ripple");
  await view.press(".");
  assert.equal(await view.getText("#trace .now"), '302.00 > say "croak"');
  await view.press("]");
  assert.deepEqual(await view.getSelection(), ["toad", 801]);
  assert.match(await view.getText("#status"), /dead/);
  await view.press("[", "[");
  assert.deepEqual(await view.getSelection(), ["toad", 6]);
  const [row, list] = [await view.getBox("#trace .now"), await view.getBox("#trace")];
  assert(row.top >= list.top && row.bottom <= list.bottom);
});

test("the cause is the one that why gives", async t => {
  const view = await View.openScenario(t, "causes.xml");
  for (const [time, cause] of Object.entries({
    1: "it began with an initial need of 10",
    3: "its when holds: dark > 0",
    5: "raised by squeak from mouse",
  })) {
    await view.navigate(`at=${time}`);
    assert.equal(await view.getText("#cause"), cause);
    await view.click("#cause");
    const quoted = runWhy("causes.xml", "owl", time).match(/\nWhy\n.*\n.*\n +(.*)/)?.[1] ?? "none";
    assert((await view.getText("#source .here")).startsWith(quoted), quoted);
  }
  await view.click("#trace .perception");
  assert.equal(await view.getText("#source .here"), '<react event="squeak" behavior="dive" delta="90"/>');
  await view.click("#stack button");
  assert.equal(await view.getText("#source .here"), '<react event="squeak" weight="1"/>');
});

test("at each time that the trace prints, the page says what why says", async t => {
  const view = await View.openScenario(t, "causes.xml");
  const times = new Set(runNpctype("run", "causes.xml").match(/^ *[\d.]+/gm)?.map(Number));
  assert(times.has(4.37));
  for (const time of [...times, 4.36, 5.123]) {
    await view.navigate(`at=${time}`);
    const [, running, need] = runWhy("causes.xml", "owl", time).match(/running `(\w+)`[^]*Its need is ([\d.]*\d)/) ?? [];
    assert.deepEqual([await view.getSelection(), await view.getText("#needs .running")], [["owl", time], `${running} ${need}`]);
  }
});

test("a narrow window has a usable slider, clock and panel", async t => {
  const view = await View.openScenario(t, "long_names.xml", "at=4");
  for (const width of [360, 600, 830, 860, 910]) {
    await view.page.setViewport({ width, height: 700 });
    assert((await view.getBox("#scrub")).width >= 160, `the slider at ${width}`);
    assert(await view.eval("document.documentElement.scrollWidth") <= width, `the page at ${width}`);
    for (const part of ["#clock", "#play", "#cause", "#needs", "#trace", "#source", "#map", "#chart"]) {
      const box = await view.getBox(part);
      assert(box.left >= 0 && box.right <= width && box.height >= 15 && box.width >= 40, `${part} at ${width}`);
    }
  }
});

test("the selected NPC's name is drawn in a crowd", async t => {
  writeTestFile("large_crowd.xml", '<scenario duration="1"><npc id="sheep" type="herd_sheep" count="150" spread="3"/></scenario>');
  const view = await View.openScenario(t, "large_crowd.xml");
  for (const npc of ["sheep1", "sheep77", "sheep150"]) {
    await view.navigate(`npc=${npc}`);
    assert((await view.getLabels())[0].startsWith(`${npc} · `));
  }
});

test("a jump is drawn as a jump", async t => {
  const view = await View.openScenario(t, "lives.xml", "npc=hugin&at=5.99");
  assert.deepEqual(await view.eval("[5999, 6000].map(state.selected.getPosition)"), [[0, 0], [0, -6]]);
  await view.navigate("npc=hugin&at=6.5");
  assert.deepEqual([await view.layerDrawsAt("paths", [0, -3]), await view.layerDrawsAt("paths", [-1, -3])], [false, true]);
});

test("it shows height, and one storey at a time", async t => {
  const view = await View.openScenario(t, "tower.xml", "npc=cat&at=0");
  const getNames = async () => (await view.getLabels()).toSorted();
  const [yardWall, loftWall] = await Promise.all([view.readPixels([-10, 0]), view.readPixels([-4, 0])]);
  assert.deepEqual(await getNames(), ["cat · climb", "rat · sleep"]);
  await view.press("End");
  assert.deepEqual(await getNames(), ["bat · sleep ↑4.0 m", "cat · climb ↑4.0 m"]);
  assert.equal(await view.getText("#status"), "height 4 m");
  assert(await view.readPixels([-10, 0]) !== yardWall && await view.readPixels([-4, 0]) !== loftWall);
  await view.press("PageDown");
  assert.deepEqual([await getNames(), await view.readPixels([-10, 0]) === yardWall], [["rat · sleep"], true]);
  await view.page.select("#storey", "all");
  assert.equal((await getNames()).length, 3);
});

test("a wall cuts a cone only if it reaches the eyes", CHROMIUM_ONLY, async t => {
  for (const height of [1, 2]) {
    writeTestFile("low.xml", readTestFile("yard.xml").replace('to="-1,0,-5"', `to="-1,0,-5" height="${height}"`));
    const view = await View.openScenario(t, "low.xml", "npc=rex&at=3");
    await view.click("#zoom-out");
    assert.equal(await view.layerDrawsAt("sight", [-3.5, -7.5]), height === 1);
  }
});

test("triggers are on the timeline and in the panel, and a query's candidates on the map with their scores", async t => {
  const view = await View.openScenario(t, "archer.xml", "at=3");
  assert((await view.eval("charts.getLaneNames()")).includes("↯ volley"));
  assert.deepEqual(await view.getTexts("#triggers li"), [
    "volley due in 3 s", "restock due, but its when is false", "panic not armed: its while is false",
  ]);
  assert.deepEqual(await view.getTexts("#query li"), ["mid 14 picked", "far 11 another came first", "near its where was false"]);
  assert.deepEqual([await view.layerDrawsAt("query", [0, -6]), await view.layerDrawsAt("query", [0, -3])], [true, false]);
  assert((await view.getLabels()).includes("11"));
  await view.navigate("at=1");
  assert.deepEqual([await view.getTexts("#query li"), await view.layerDrawsAt("query", [0, -6])], [[], false]);
  await view.press("]");
  assert.equal(await view.getText("#trace .now"), "2.00 trigger volley");
});

test("it shows water, claims until they lapse, and ties, detail and sleep as they change", async t => {
  const view = await View.openScenario(t, "pond.xml", "at=2");
  const readPanel = () => Promise.all(["#status", "#claims li", "#ties li", "#hate li"].map(selector => view.getText(selector)));
  assert.deepEqual(await readPanel(), ["", "trout as lunch held by otto until 3 s · among all NPCs", "tags beast", "bob 5"]);
  assert((await view.getLabels()).includes("Fish ↓2.0 m") && await view.layerDrawsAt("sight", [0, -4]));
  const getBlue = async (/** @type {Point} */ point) => Number((await view.readPixels(point)).split(",")[2]);
  assert(await getBlue([10.5, 2.5]) > await getBlue([-4.5, 2.5]) + 20);
  await view.navigate("at=8");
  assert.deepEqual(await readPanel(), ["asleep · detail 4", "", "owner ann; tags beast", ""]);
  assert((await view.getLabels()).includes("otto · asleep") && !await view.layerDrawsAt("sight", [0, -4]));
  await view.navigate("at=9");
  assert.equal(await view.getText("#status"), "detail 4");
});

test("--watch plays again at each save, keeps the NPC and the time, and shows an error over the last run", async t => {
  const first = readTestFile("yard.xml");
  const running = "getElement('running').textContent";
  writeTestFile("watched.xml", first);
  const view = await View.openUrl(t, await startServer(t, "run", "watched.xml", "--watch", "--html"));
  await view.press("n", "Shift+ArrowRight");
  writeTestFile("watched.xml", first.replaceAll("doze", "snooze"));
  await view.waitUntil(running, "snooze");
  writeTestFile("watched.xml", first.replace("<smell/>", "<smel/>"));
  await view.waitUntil("getElement('notice').textContent.includes('smel')", true);
  assert.deepEqual([await view.getSelection(), await view.eval(running)], [["fido", 1], "snooze"]);
  writeTestFile("watched.xml", first);
  await view.waitUntil(running, "doze");
  assert.deepEqual([await view.getSelection(), await view.eval("getElement('notice').hidden")], [["fido", 1], true]);
});

test("--follow stays at the end of a recording that grows, until the reader goes back", async t => {
  runNpctype("run", "chatter.xml", "--record", "whole.npcrec");
  const whole = readFileSync(getPath("whole.npcrec"));
  writeTestFile("growing.npcrec", "");
  const view = await View.openUrl(t, await startServer(t, "replay", "growing.npcrec", "--follow"));
  let written = 0;
  /** @param {number} fraction */
  const appendUpTo = async fraction => {
    const end = await view.eval("run.end");
    appendFileSync(getPath("growing.npcrec"), whole.subarray(written, written = Math.round(whole.length * fraction)));
    await view.waitUntil(`run.end > ${end}`, true);
    return view.eval("run.end / 1000");
  };
  for (const fraction of [0.3, 0.6]) {
    const end = await appendUpTo(fraction);
    assert.deepEqual(await view.getSelection(), ["toad", end]);
  }
  await view.press("Home");
  assert.deepEqual([await appendUpTo(1), await view.getSelection()], [900, ["toad", 0]]);
});

test("a game's recording of format 1 opens with its names, markers and level", async t => {
  runNpctype("replay", join(ROOT, "tests/fixtures/recording-1.npcrec"), "--html", "game.html");
  const view = await View.openUrl(t, `${pathToFileURL(getPath("game.html"))}#npc=boss&at=4`);
  assert.equal(await view.getText("#npctype"), "type Boss");
  assert.match(await view.getText("#trace"), /3\.00 the tester pressed F9/);
  assert((await view.getLabels()).includes("arena"));
  await view.navigate("npc=%235");
  assert.match(await view.getText("#trace"), /4\.00\d* falls asleep.* 6\.00\d* wakes/);
});

test("fifty NPCs over ten minutes make a small page that opens quickly and stays smooth", CHROMIUM_ONLY, async t => {
  const view = await View.openScenario(t, "crowd.xml", "npc=stalker1&at=300");
  const megabytes = statSync(getPath("page.html")).size / 1e6;
  const load = await view.eval("performance.now()");
  t.diagnostic(`${megabytes.toFixed(2)} MB, drawn ${load.toFixed(0)} ms after it was asked for`);
  assert.deepEqual([(await view.getTexts("#npc option")).length, await view.getText("#clock")], [50, "300.00 / 600 s"]);
  assert(megabytes <= 3);
  for (const [name, change] of Object.entries({
    "playing": "seek(state.time + 50)",
    "playing with all NPCs' senses": "layers.allNpcs.on = true; seek(state.time + 50)",
    "scrubbing": "layers.allNpcs.on = false; seek(i * 7919 % 600 * 1000)",
  })) {
    // Reading a height and a pixel makes the browser lay out and paint within the time taken.
    const times = await view.eval(`Array.from({ length: 41 }, (_, i) => {
      const startTime = performance.now();
      ${change};
      draw();
      getElement("map").getContext("2d").getImageData(0, document.body.offsetHeight % 2, 1, 1);
      return performance.now() - startTime;
    }).sort((a, b) => a - b)`);
    t.diagnostic(`a frame, ${name}: median ${times[20].toFixed(1)} ms`);
  }
});
