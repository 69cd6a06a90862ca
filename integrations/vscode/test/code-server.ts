// Installs the packaged extension in a real VS Code, and uses it as a designer does.
// It needs `npctype`, `code-server` and `chromium` on the PATH, and writes screenshots to `screenshots/`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { test, type TestContext } from "node:test";
import { chromium, type Page } from "playwright-core";

const findExecutable = (name: string) => execFileSync("which", [name], { encoding: "utf8" }).trim();

const SETTINGS = {
  "npctype.command": findExecutable("npctype"),
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
};

/** Opens the starter project. */
async function launchEditor(context: TestContext): Promise<Page> {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "npctype-"));
  const projectDirectory = path.join(home, "my farm");
  const dataDirectory = path.join(home, "data");
  execFileSync("npctype", ["init", projectDirectory]);
  for (const scope of ["User", "Machine"]) {
    fs.mkdirSync(path.join(dataDirectory, scope), { recursive: true });
    fs.writeFileSync(path.join(dataDirectory, scope, "settings.json"), JSON.stringify(SETTINGS));
  }
  const env = { ...process.env, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home, EXTENSIONS_GALLERY: "{}" };
  execFileSync("code-server", ["--user-data-dir", dataDirectory, "--install-extension", "npctype.vsix"], { env });

  const flags = "--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check --disable-workspace-trust";
  const server = spawn("code-server", ["--user-data-dir", dataDirectory, ...flags.split(" ")], { env, detached: true });
  context.after(() => {
    if (server.pid) process.kill(-server.pid, "SIGKILL");
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  let address;
  for await (const line of createInterface(server.stdout)) {
    if ((address = /listening on (http:\S+)/.exec(line)?.[1])) break;
  }
  assert(address, "code-server did not start");
  server.stdout.resume();
  server.stderr.resume();

  const browser = await chromium.launch({ executablePath: findExecutable("chromium"), args: ["--disable-gpu"] });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
  page.setDefaultTimeout(60_000);
  await page.goto(`${address}?folder=${encodeURIComponent(projectDirectory)}`);
  return page;
}

await test("a designer fixes, completes, tests and replays in VS Code", async context => {
  const page = await launchEditor(context);
  const { keyboard } = page;
  const waitForText = (selector: string, hasText: string | RegExp) => page.locator(selector, { hasText }).first().waitFor();
  const saveScreenshot = (name: string) => page.screenshot({ path: `screenshots/${name}.png` });
  const getTreeItem = (name: string) => page.getByRole("treeitem", { name, exact: true });
  // Selects the first occurrence of `text` in the editor.
  const selectText = async (text: string) => {
    await page.locator(".view-line").first().click();
    await keyboard.press("Control+f");
    await page.locator(".find-widget.visible .synthetic-focus").waitFor();
    await keyboard.insertText(text);
    await waitForText(".matchesCount", "1 of");
    await keyboard.press("Escape");
  };

  try {
    await getTreeItem("types").click();
    await getTreeItem("hen.xml").dblclick();
    await waitForText(".view-line", "peck");
    await selectText('behavior="flee"');
    await keyboard.insertText('behavior="flea"');
    await page.locator(".squiggly-error").waitFor();
    await keyboard.press("F8");
    await waitForText(".marker-widget", "did you mean `flee`?");
    await saveScreenshot("error");
    await keyboard.press("Escape");
    await keyboard.press("Alt+Shift+Period");
    await waitForText(".view-line", 'behavior="flee"');
    await page.locator(".squiggly-error").waitFor({ state: "detached" });

    await keyboard.press("End");
    await keyboard.press("Enter");
    await keyboard.type("<rea");
    await waitForText(".suggest-widget .focused", "react");
    await keyboard.press("Enter");
    await waitForText(".view-line", '<react event=""/>');
    await keyboard.type("player a");
    await waitForText(".suggest-widget .focused", "player a");
    await keyboard.press("Control+Space");
    await waitForText(".suggest-details", /\d+ m/);
    await saveScreenshot("completion");
    await keyboard.press("Escape");
    await keyboard.press("Control+Shift+k");

    await getTreeItem("scenarios").click();
    await getTreeItem("hen_flees.xml").dblclick();
    await page.getByRole("button", { name: "Run Expectations" }).click();
    await waitForText(".statusbar-item", "hen_flees.xml passed");
    await page.getByRole("button", { name: "Show Replay" }).click();
    const replay = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await replay.locator("#title", { hasText: "hen_flees" }).waitFor();
    await replay.locator("#scrub").fill("3000");

    await selectText('times="1"');
    await keyboard.type('times="2"', { delay: 100 });
    await keyboard.press("Control+s");
    await waitForText(".statusbar-item", "hen_flees.xml failed");
    await replay.locator("#failures", { hasText: "Bawk!" }).waitFor();
    await page.locator(".squiggly-error").first().waitFor();
    assert.equal(await replay.locator("#scrub").inputValue(), "3000");
    assert.equal(await page.locator(".suggest-widget.visible").count(), 0);
    await saveScreenshot("replay");
  } catch (error) {
    await saveScreenshot("failure");
    throw error;
  }
});
