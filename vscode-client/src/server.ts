// Starts, restarts and stops the server, and speaks once when it cannot run.
import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";
import { Locator, ServerProblem } from "./locate";
import type { Command } from "./programs";
import type { Status } from "./status";

/** By path, since VS Code gives SKILL.md and agents ids of their own; by language for scripts with no suffix. */
const DOCUMENTS = [
  { scheme: "file", pattern: "**/*.{md,json,jsonl,yaml,yml,toml,py,sh,bash,js,mjs,cjs,ts,mts,cts}" },
  ...["shellscript", "python", "javascript"].map((language) => ({ scheme: "file", language })),
];
const STOPPED = "The skillwire server stopped. Restart it; if it stops again, the log has the cause.";

/** The library would raise several notifications for one failure. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Server {
  private client: LanguageClient | undefined;
  private queue = Promise.resolve();
  private readonly locator: Locator;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly status: Status,
  ) {
    this.locator = new Locator(context, log);
  }

  /** The folder that the paths in a report are relative to. */
  get base(): string {
    return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? this.context.extensionPath;
  }

  /** Restarts happen one after another. `insist` repeats the offer to set the server up. */
  restart(insist = false): Promise<void> {
    this.queue = this.queue.then(async () => {
      await this.stop();
      this.status.show("stopped");
      try {
        const command = await this.locator.locate(insist);
        if (command) {
          await this.start(command);
        }
      } catch (error) {
        this.log.error(String(error instanceof ServerProblem ? (error.cause ?? error.message) : error));
        void this.complain(error instanceof ServerProblem ? error.message : STOPPED);
      }
    });
    return this.queue;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(String(error));
    });
  }

  /** Starts the server if need be. Undefined if it cannot run, which the user has then been told. */
  async ready(): Promise<LanguageClient | undefined> {
    await this.queue;
    if (!this.client?.isRunning()) {
      await this.restart(true);
    }
    return this.client?.isRunning() ? this.client : undefined;
  }

  async report<Result>(command: string, format: string): Promise<Result | undefined> {
    const client = await this.ready();
    return (await client?.sendRequest(ExecuteCommandRequest.type, { command, arguments: [{ format }] })) as Result;
  }

  /** The server answers by asking for its settings. */
  async reconfigure(): Promise<void> {
    if (this.client?.isRunning()) {
      await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
    }
  }

  private async start({ program, args }: Command): Promise<void> {
    this.status.show("starting");
    this.log.info(`Starting ${[program, ...args].join(" ")} lsp`);
    const executable = { command: program, args: [...args, "lsp"], options: { cwd: this.context.extensionPath } };
    const client = new QuietClient("skillwire", "skillwire", executable, {
      documentSelector: DOCUMENTS,
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          if (this.client === client) {
            void this.complain(STOPPED);
          }
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
    });
    await client.start();
    this.client = client;
    this.status.show("running");
  }

  private async complain(message: string): Promise<void> {
    this.status.show("stopped");
    const choice = await vscode.window.showErrorMessage(message, "Restart", "Show Log");
    if (choice === "Restart") {
      await this.restart(true);
    } else if (choice) {
      this.log.show();
    }
  }
}
