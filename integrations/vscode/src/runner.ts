// Runs scenarios, and shows their failed expectations as diagnostics.

import { execFile } from "node:child_process";
import * as path from "node:path";
import * as vscode from "vscode";
import { resolveProgram, showLaunchError } from "./program";

/** The errors that only a run can find. The server shows all others. */
const FAILURE_PATTERN = /^error\[(failed-expectation|refused-direction)\]: (.*)\n *--> .*:(\d+):(\d+)$/gm;

export class ScenarioRunner implements vscode.Disposable {
  private readonly output = vscode.window.createOutputChannel("npctype scenarios");
  private readonly failures = vscode.languages.createDiagnosticCollection("npctype scenarios");
  private readonly status = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left);
  private readonly running = new Map<string, AbortController>();
  private readonly listeners = [
    // An edit makes the failures of the previous run stale.
    vscode.workspace.onDidChangeTextDocument(change => {
      if (change.contentChanges.length > 0) this.failures.delete(change.document.uri);
    }),
    vscode.commands.registerCommand("npctype.output", () => this.output.show(true)),
  ];

  async testScenario(scenario: vscode.Uri): Promise<void> {
    if ((await this.runSubcommand(scenario, ["test"])) === "failed") this.output.show(true);
  }

  /** Runs a subcommand on the scenario. A later run of the same one cancels it. */
  async runSubcommand(scenario: vscode.Uri, args: string[]): Promise<"passed" | "failed" | "cancelled"> {
    const key = `${args[0]} ${scenario.fsPath}`;
    const name = path.basename(scenario.fsPath);
    const run = new AbortController();
    this.running.get(key)?.abort();
    this.running.set(key, run);
    this.setStatus(`$(sync~spin) ${name}`);
    const { command, cwd } = resolveProgram();
    const options = { cwd, signal: run.signal, maxBuffer: 64 << 20, env: { ...process.env, NO_COLOR: "1" } };
    const [error, text] = await new Promise<[Error & { code?: unknown } | null, string]>(resolve => {
      execFile(command, [...args, scenario.fsPath], options, (error, stdout, stderr) => resolve([error, stderr + stdout]));
    });
    if (run.signal.aborted) return "cancelled";
    // A string `code` is a launch error; a numeric one is the program's exit status.
    if (error && typeof error.code === "string") void showLaunchError(error);

    const failures = Array.from(text.matchAll(FAILURE_PATTERN), ([, code, message, line, column]) => {
      const range = new vscode.Range(Number(line) - 1, Number(column) - 1, Number(line) - 1, Number.MAX_SAFE_INTEGER);
      return Object.assign(new vscode.Diagnostic(range, message ?? ""), { code, source: "npctype run" });
    });
    this.failures.set(scenario, failures);
    this.output.replace(text);
    this.setStatus(error ? `$(error) ${name} failed` : `$(pass) ${name} passed`);
    return error ? "failed" : "passed";
  }

  private setStatus(text: string): void {
    this.status.text = text;
    this.status.tooltip = "Show what the run printed";
    this.status.command = "npctype.output";
    this.status.show();
  }

  dispose(): void {
    for (const run of this.running.values()) run.abort();
    vscode.Disposable.from(this.output, this.failures, this.status, ...this.listeners).dispose();
  }
}
