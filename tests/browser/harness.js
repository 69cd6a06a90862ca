// The test harness: a temporary directory in which `npctype` runs, and a browser that opens its pages.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @typedef {[number, number]} Point */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const IS_FIREFOX = process.env.BROWSER?.includes("firefox") ?? false;
const NPCTYPE = resolve(process.env.NPCTYPE ?? join(ROOT, "target/debug/npctype"));

const directory = mkdtempSync(join(tmpdir(), "npctype-"));
cpSync(join(ROOT, "tests/browser/scenarios"), directory, { recursive: true });

const browser = await puppeteer.launch({
  browser: IS_FIREFOX ? "firefox" : "chrome",
  executablePath: execFileSync("which", [process.env.BROWSER ?? "chromium"], { encoding: "utf8" }).trim(),
  args: IS_FIREFOX ? [] : ["--disable-gpu", "--disable-quic", "--disable-component-update", ...process.getuid?.() === 0 ? ["--no-sandbox"] : []],
  timeout: 120_000,
});

after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

/** @param {string} name */
export const getPath = name => join(directory, name);
/** @param {string} name */
export const readTestFile = name => readFileSync(getPath(name), "utf8");
/** @type {(name: string, contents: string | Buffer) => void} */
export const writeTestFile = (name, contents) => writeFileSync(getPath(name), contents);

/** @param {string[]} args */
export function runNpctype(...args) {
  const { status, stdout, stderr } = spawnSync(NPCTYPE, args, { cwd: directory, encoding: "utf8", maxBuffer: 1 << 30 });
  assert(status === 0 || status === 1, stderr);
  return stdout;
}

/**
 * Starts a command that serves a page, until `test` ends, and returns the page's URL.
 * @type {(test: import("node:test").TestContext, ...args: string[]) => Promise<string>}
 */
export function startServer(test, ...args) {
  const child = spawn(NPCTYPE, args, { cwd: directory, stdio: ["ignore", "ignore", "pipe"] });
  test.after(() => child.kill());
  let stderr = "";
  return new Promise((resolve, reject) => {
    child.stderr.on("data", chunk => (stderr += chunk).match(/http:[^ ]+\/(?=\s)/)?.forEach(resolve));
    child.on("exit", () => reject(new Error(stderr)));
  });
}

/** Drives a page with the mouse and the keyboard. A page error, a dialog, or a request for another URL fails the test. */
export class View {
  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @type {(test: import("node:test").TestContext, url: string, width?: number) => Promise<View>} */
  static async openUrl(test, url, width = 1440) {
    const page = await browser.newPage();
    const view = new View(page);
    /** @type {unknown[]} */
    const problems = [];
    page.on("pageerror", error => problems.push(error));
    page.on("dialog", dialog => problems.push(dialog.message()));
    // Firefox draws its own controls with a font from a `data:` URL.
    page.on("request", request => request.url().startsWith("data:") || request.url().split("#")[0] === url.split("#")[0] || problems.push(request.url()));
    test.after(async () => {
      await page.close();
      assert.deepEqual(problems, []);
    });
    await page.setViewport({ width, height: 900 });
    await page.goto(url);
    await view.eval("ready");
    return view;
  }

  /**
   * Plays a scenario, and opens its page.
   * @type {(test: import("node:test").TestContext, scenario: string, fragment?: string, width?: number) => Promise<View>}
   */
  static openScenario(test, scenario, fragment = "", width = 1440) {
    runNpctype("run", scenario, "--html", "page.html", "--format", "summary");
    return View.openUrl(test, `${pathToFileURL(getPath("page.html"))}#${fragment}`, width);
  }

  /**
   * Evaluates `script` in the page after the next animation frame.
   * @type {(script: string) => Promise<any>}
   */
  eval(script) {
    return this.page.evaluate(`ready.then(() => new Promise(requestAnimationFrame)).then(() => ${script})`);
  }

  /** @type {(script: string, expected: unknown) => Promise<void>} */
  async waitUntil(script, expected) {
    for (const end = Date.now() + 30_000; await this.eval(script) !== expected && Date.now() < end;) await sleep(50);
    assert.equal(await this.eval(script), expected);
  }

  /**
   * The text of each element that matches `selector`, with whitespace collapsed.
   * @type {(selector: string) => Promise<string[]>}
   */
  getTexts(selector) {
    return this.eval(`[...document.querySelectorAll(${JSON.stringify(selector)})].map(node => node.innerText.trim().replace(/\\s+/g, " "))`);
  }

  /** @param {string} selector */
  async getText(selector) {
    return (await this.getTexts(selector)).join("; ");
  }

  /** The selected NPC and the time on the clock. */
  async getSelection() {
    return [await this.eval("getElement('npc').value"), Number(await this.getText("#time"))];
  }

  /** @type {(fragment: string) => Promise<void>} */
  async navigate(fragment) {
    await this.eval(`new Promise(done => { addEventListener("hashchange", () => done(), { once: true }); location.hash = ${JSON.stringify(`${fragment}&visit=${Date.now()}`)}; })`);
  }

  /** @type {(selector: string) => Promise<DOMRect>} */
  getBox(selector) {
    return this.eval(`document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect().toJSON()`);
  }

  /** @param {string} selector */
  async click(selector) {
    await this.eval(`document.querySelector(${JSON.stringify(selector)}).scrollIntoView({ block: "nearest" })`);
    const { x, y, width, height } = await this.getBox(selector);
    await this.page.mouse.click(x + width / 2, y + height / 2);
  }

  /** @type {(from: Point, to: Point) => Promise<void>} */
  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to);
    await this.page.mouse.up();
  }

  /** @param {string[]} keys Each by its name in the DOM, with `Shift+` before it if that is held. */
  async press(...keys) {
    for (const key of keys) {
      if (key.startsWith("Shift+")) await this.page.keyboard.down("Shift");
      await this.page.keyboard.press(/** @type {import("puppeteer-core").KeyInput} */ (key.replace("Shift+", "")));
      if (key.startsWith("Shift+")) await this.page.keyboard.up("Shift");
    }
  }

  /**
   * Converts the world X and Z of `point` to window pixels.
   * @type {(point: Point) => Promise<Point>}
   */
  async toWindowPoint(point) {
    const { x, y } = await this.getBox("#map");
    const [right, down] = await this.eval(`toPixel([${point}])`);
    return [Math.round(x + right), Math.round(y + down)];
  }

  /**
   * The 24 by 24 map pixels around the world X and Z of `point`.
   * @type {(point: Point) => Promise<string>}
   */
  readPixels(point) {
    return this.eval(`getElement("map").getContext("2d").getImageData(...toPixel([${point}]).map(coordinate => coordinate - 12), 24, 24).data.join()`);
  }

  /**
   * Whether toggling `layer` changes the pixels around `point`.
   * @type {(layer: string, point: Point) => Promise<boolean>}
   */
  async layerDrawsAt(layer, point) {
    await this.click(`#layer-${layer}`);
    const without = await this.readPixels(point);
    await this.click(`#layer-${layer}`);
    return await this.readPixels(point) !== without;
  }

  /** @returns {Promise<string[]>} */
  getLabels() {
    return this.eval("labels.drawn.map(label => label.text)");
  }
}
