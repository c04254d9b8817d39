// The Command Palette. The ids `skillwire.audit`, `.benchmark` and `.graph` belong to the server.
import * as vscode from "vscode";
import { BenchmarkPanel } from "./benchmarkPanel";
import type { Server } from "./server";

const GRAPH = vscode.Uri.from({ scheme: "skillwire", path: "handoff graph" });

interface Audit {
  files: number;
  skipped: unknown[];
  crashes: unknown[];
  findings: { severity: string }[];
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

async function audit(server: Server): Promise<void> {
  const result = await server.report<Audit>("skillwire.audit", "json");
  if (!result) {
    return;
  }
  const total = (severity: string) =>
    counted(result.findings.filter((found) => found.severity === severity).length, severity);
  const found = `skillwire found ${total("error")} and ${total("warning")} in ${counted(result.files, "file")}.`;
  if (result.skipped.length || result.crashes.length) {
    void vscode.window.showWarningMessage(`${found} Some files could not be checked: see Problems and the log.`);
  } else {
    void vscode.window.showInformationMessage(result.files ? found : "skillwire found no plugin or skill here.");
  }
  await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
}

/** Asks for the action itself: the editor's own request can be dropped when diagnostics arrive meanwhile. */
async function fixAll(server: Server): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !(await server.ready())) {
    return;
  }
  const version = document.version;
  const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new vscode.Range(0, 0, 0, 0),
    "source.fixAll.skillwire",
  );
  const edit = actions[0]?.edit;
  if (document.version !== version) {
    void vscode.window.showWarningMessage("The file changed meanwhile, so skillwire fixed nothing. Try again.");
  } else if (edit) {
    await vscode.workspace.applyEdit(edit);
  } else {
    void vscode.window.showInformationMessage("skillwire has no safe fix for this file.");
  }
}

export function registerCommands(server: Server, log: vscode.LogOutputChannel): { dispose(): unknown }[] {
  const panel = new BenchmarkPanel();
  const graphChanged = new vscode.EventEmitter<vscode.Uri>();
  let graph = "";

  const commands = {
    auditWorkspace: () => audit(server),
    runBenchmark: async () => {
      const html = await server.report<string>("skillwire.benchmark", "html");
      if (html) {
        panel.show(html, server.base);
      }
    },
    showGraph: async () => {
      const text = await server.report<string>("skillwire.graph", "text");
      if (text !== undefined) {
        graph = text;
        graphChanged.fire(GRAPH);
        await vscode.window.showTextDocument(GRAPH);
      }
    },
    fixAll: () => fixAll(server),
    restart: () => server.restart(true),
    showLog: () => {
      log.show();
    },
  };
  return [
    graphChanged,
    vscode.workspace.registerTextDocumentContentProvider(GRAPH.scheme, {
      onDidChange: graphChanged.event,
      provideTextDocumentContent: () => graph,
    }),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`skillwire.${name}`, run)),
  ];
}
