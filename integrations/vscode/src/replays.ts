// The replays that are open beside their scenarios.

import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import type { ScenarioRunner } from "./runner";

/** Appended to the page. Removes VS Code's padding, and restores the selected NPC and time after each run. */
const WEBVIEW_ADDITIONS = `<style>body { padding: 0 }</style><script>ready.then(() => {
  const editor = acquireVsCodeApi();
  const controls = { npc: "change", scrub: "input" };
  for (const [id, value] of editor.getState() ?? []) {
    const control = document.getElementById(id);
    if (control.options && ![...control.options].some(option => option.value === value)) continue;
    control.value = value;
    control.dispatchEvent(new Event(controls[id]));
  }
  const saveState = () => editor.setState(Object.keys(controls).map(id => [id, document.getElementById(id).value]));
  addEventListener("input", saveState);
  setInterval(saveState, 200);
})</script>`;

export class Replays implements vscode.Disposable {
  private readonly panels = new Map<string, vscode.WebviewPanel>();

  constructor(private readonly runner: ScenarioRunner) {}

  async show(scenario: vscode.Uri): Promise<void> {
    const file = scenario.fsPath;
    if (!this.panels.has(file)) {
      const showOptions = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      const options = { enableScripts: true, localResourceRoots: [] };
      const panel = vscode.window.createWebviewPanel("npctype.replay", "Replay", showOptions, options);
      panel.onDidDispose(() => this.panels.delete(file));
      this.panels.set(file, panel);
    }
    this.panels.get(file)?.reveal(undefined, true);
    await this.updatePanel(file);
  }

  async refresh(): Promise<void> {
    await Promise.all(Array.from(this.panels.keys(), file => this.updatePanel(file)));
  }

  private async updatePanel(file: string): Promise<void> {
    const directory = await fs.mkdtemp(path.join(os.tmpdir(), "npctype-"));
    try {
      const page = path.join(directory, "replay.html");
      const outcome = await this.runner.runSubcommand(vscode.Uri.file(file), ["run", "--format", "summary", "--html", page]);
      // Files with errors produce no page, so the previous page stays.
      const html = await fs.readFile(page, "utf8").catch(() => undefined);
      const panel = this.panels.get(file);
      if (!panel || outcome === "cancelled") return;
      panel.title = `Replay of ${path.basename(file)}${html ? "" : " (the files have errors)"}`;
      if (html) panel.webview.html = html.replace(/<\/body>\s*<\/html>\s*$/, end => WEBVIEW_ADDITIONS + end);
    } finally {
      await fs.rm(directory, { recursive: true, force: true });
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.panels.values()).dispose();
  }
}
