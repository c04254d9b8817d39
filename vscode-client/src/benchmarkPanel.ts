// The benchmark's HTML report in a panel. A piece of evidence opens its file.
import { randomUUID } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";

const SCRIPT = `
const editor = acquireVsCodeApi();
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-path]");
  if (link) {
    event.preventDefault();
    event.stopPropagation();
    editor.postMessage({ path: link.dataset.path, line: Number(link.dataset.line) });
  }
}, true);`;

/** The report's policy allows no script. This adds one, and allows only that one. */
function withScript(html: string): string {
  const nonce = randomUUID();
  return html
    .replace("default-src 'none';", `default-src 'none'; script-src 'nonce-${nonce}';`)
    .replace("</head>", `<script nonce="${nonce}">${SCRIPT}</script></head>`);
}

export class BenchmarkPanel {
  private panel: vscode.WebviewPanel | undefined;
  private base = "";

  /** The report's paths are relative to `base`. */
  show(html: string, base: string): void {
    this.base = base;
    this.panel ??= this.create();
    this.panel.webview.html = withScript(html);
    this.panel.reveal();
  }

  private create(): vscode.WebviewPanel {
    const options = { enableScripts: true, enableFindWidget: true, retainContextWhenHidden: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel("skillwire", "skillwire benchmark", vscode.ViewColumn.Beside, options);
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage((place: { path: string; line: number }) => {
      const line = Math.max(place.line - 1, 0);
      return vscode.commands.executeCommand("vscode.open", vscode.Uri.file(path.resolve(this.base, place.path)), {
        selection: new vscode.Range(line, 0, line, 0),
        viewColumn: vscode.ViewColumn.One,
      });
    });
    return panel;
  }
}
