// Locates the `npctype` command.

import * as path from "node:path";
import * as vscode from "vscode";

export function resolveProgram(): { command: string; cwd: string | undefined } {
  const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const command = vscode.workspace.getConfiguration("npctype").get<string>("command") || "npctype";
  const isPath = /[\\/]/.test(command);
  return { command: isPath && cwd ? path.resolve(cwd, command) : command, cwd };
}

export async function showLaunchError(cause: unknown): Promise<void> {
  const reason = cause instanceof Error ? cause.message : String(cause);
  const message = `Cannot run ${resolveProgram().command} (${reason}). Install npctype, or set npctype.command.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "npctype.command");
  }
}
