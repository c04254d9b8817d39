// The status bar item: whether the server runs, and how much it has found.
import * as vscode from "vscode";

type State = "starting" | "running" | "stopped";

export class Status implements vscode.Disposable {
  private state: State = "stopped";
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  private readonly listener = vscode.languages.onDidChangeDiagnostics(() => {
    this.show(this.state);
  });

  show(state: State): void {
    this.state = state;
    const [text, tooltip, command] = {
      starting: () => ["$(loading~spin) skillwire", "Show the log", "skillwire.showLog"] as const,
      running: () => [summary(), "Audit the workspace", "skillwire.auditWorkspace"] as const,
      stopped: () => ["$(circle-slash) skillwire", "Not running. Click to start", "skillwire.restart"] as const,
    }[state]();
    Object.assign(this.item, { name: "skillwire", text, tooltip, command });
    this.item.show();
  }

  dispose(): void {
    this.listener.dispose();
    this.item.dispose();
  }
}

function summary(): string {
  const count = vscode.languages
    .getDiagnostics()
    .flatMap(([, diagnostics]) => diagnostics)
    .filter(({ source, severity }) => source === "skillwire" && severity <= vscode.DiagnosticSeverity.Warning).length;
  return count ? `$(warning) skillwire: ${count}` : "$(check) skillwire";
}
