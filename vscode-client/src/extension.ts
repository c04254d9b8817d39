import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Server } from "./server";
import { Status } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("skillwire", { log: true });
  const status = new Status();
  const server = (running = new Server(context, log, status));
  context.subscriptions.push(
    log,
    status,
    ...registerCommands(server, log),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("skillwire.command")) {
        await server.restart();
      } else if (change.affectsConfiguration("skillwire")) {
        await server.reconfigure();
      }
    }),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
