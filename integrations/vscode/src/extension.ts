// Starts the language server, and offers the commands.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { ScenarioRunner } from "./runner";
import { resolveProgram, showLaunchError } from "./program";
import { Replays } from "./replays";

let client: LanguageClient | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const runner = new ScenarioRunner();
  const replays = new Replays(runner);
  const registerScenarioCommand = (name: string, handler: (scenario: vscode.Uri) => Promise<unknown>) =>
    vscode.commands.registerCommand(name, async (uri?: vscode.Uri) => {
      const scenario = uri ?? vscode.window.activeTextEditor?.document.uri;
      // The command reads the files from disk.
      const unsaved = vscode.workspace.textDocuments.filter(document => document.isDirty && getRootName(document));
      await Promise.all(unsaved.map(async document => document.save()));
      if (scenario) await handler(scenario);
    });
  context.subscriptions.push(
    runner,
    replays,
    registerScenarioCommand("npctype.test", scenario => runner.testScenario(scenario)),
    registerScenarioCommand("npctype.replay", scenario => replays.show(scenario)),
    vscode.commands.registerCommand("npctype.restart", restartServer),
    vscode.workspace.onDidChangeConfiguration(async change => {
      if (change.affectsConfiguration("npctype")) await restartServer();
    }),
    vscode.workspace.onDidSaveTextDocument(async document => {
      if (getRootName(document)) await replays.refresh();
    }),
    vscode.workspace.onDidChangeTextDocument(checkActiveEditor),
    vscode.window.onDidChangeActiveTextEditor(checkActiveEditor),
  );
  checkActiveEditor();
}

export async function deactivate(): Promise<void> {
  const previousClient = client;
  client = undefined;
  if (previousClient?.isRunning()) await previousClient.dispose();
}

/** Returns the name of the root element if `document` may be an npctype file. */
function getRootName(document: vscode.TextDocument): string | undefined {
  if (document.languageId !== "xml" || document.uri.scheme !== "file") return undefined;
  const head = document.getText(new vscode.Range(0, 0, 200, 0)).replace(/<!--[^]*?-->/g, "");
  const name = /<([^\s?!/>]+)/.exec(head)?.[1];
  return name && ["npctypes", "npctype", "scenario"].includes(name) ? name : undefined;
}

/** Starts the server when the first npctype file becomes active, so that it never runs in other XML projects. */
function checkActiveEditor(): void {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) return;
  const root = getRootName(document);
  void vscode.commands.executeCommand("setContext", "npctype.isScenario", root === "scenario");
  if (root && !client) void startServer();
}

async function restartServer(): Promise<void> {
  await deactivate();
  if (!client) await startServer();
}

async function startServer(): Promise<void> {
  const { command, cwd } = resolveProgram();
  const paths = vscode.workspace.getConfiguration("npctype").get<string[]>("paths", []);
  client = new LanguageClient("npctype", { command, args: ["lsp", "--", ...paths], options: { cwd } }, {
    documentSelector: [{ scheme: "file", language: "xml" }],
    middleware: {
      // VS Code does not suggest inside quotes unless completion is triggered explicitly.
      async provideCompletionItem(document, position, context, token, next) {
        const result = await next(document, position, context, token);
        for (const item of result instanceof vscode.CompletionList ? result.items : []) {
          if (item.insertText instanceof vscode.SnippetString && item.insertText.value.includes("$1")) {
            item.command = { title: "Suggest", command: "editor.action.triggerSuggest" };
          }
        }
        return result;
      },
    },
  });
  await client.start().catch(showLaunchError);
}
