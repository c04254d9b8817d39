// Which program is the server: the setting, then PATH, then the extension's own copy.
import * as path from "node:path";
import * as vscode from "vscode";
import { PrivateServer } from "./privateServer";
import { type Command, onPath, run } from "./programs";

const CONSENT = "setUpServer";

/** The message says what the user can do. The cause is for the log. */
export class ServerProblem extends Error {}

export class Locator {
  private readonly own: PrivateServer;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.own = new PrivateServer(context, log);
  }

  /** Undefined until the user agrees to the set-up. After a no, they are asked again only when they `insist`. */
  async locate(insist: boolean): Promise<Command | undefined> {
    return (await this.configured()) ?? (await this.installed()) ?? (await this.private(insist));
  }

  /** Until the workspace is trusted, VS Code leaves its value out, and a path of the user's may not lead into it. */
  private async configured(): Promise<Command | undefined> {
    const setting = vscode.workspace.getConfiguration("skillwire").get<string[] | string>("command") ?? [];
    const [name, ...args] = [setting].flat().map(String);
    if (!name) {
      return undefined;
    }
    const isBare = name === path.basename(name);
    if (!isBare && !path.isAbsolute(name) && !vscode.workspace.isTrusted) {
      this.log.warn(`${name} is not used, because this workspace is not trusted.`);
      return undefined;
    }
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? this.context.extensionPath;
    const program = isBare ? onPath(name) : path.resolve(folder, name);
    if (!program || !(await this.version({ program, args }))) {
      throw new ServerProblem(`"${name}" does not run skillwire. Correct or clear the setting skillwire.command.`);
    }
    return { program, args };
  }

  private async installed(): Promise<Command | undefined> {
    const program = onPath("skillwire");
    const found = program && (await this.version({ program, args: [] }));
    if (!program || !found) {
      return undefined;
    }
    const wanted = (this.context.extension.packageJSON as { version: string }).version;
    if (found.split(".", 2).join() !== wanted.split(".", 2).join()) {
      this.log.warn(`${program} is not used: it is version ${found}, and the extension is ${wanted}.`);
      return undefined;
    }
    return { program, args: [] };
  }

  private async private(insist: boolean): Promise<Command | undefined> {
    const ready = await this.own.find();
    if (ready && (await this.version(ready))) {
      return ready;
    }
    const consent = this.context.globalState.get<boolean>(CONSENT);
    if (!consent) {
      if (insist || consent === undefined) {
        void this.offer();
      }
      return undefined;
    }
    const progress = { location: vscode.ProgressLocation.Notification, title: "Setting up skillwire" };
    try {
      return await vscode.window.withProgress(progress, () => this.own.install());
    } catch (cause) {
      const needs = "That needs uv or Python 3.11 or later, and access to your package index.";
      const otherwise = 'Or run "pipx install ." in a checkout of skillwire.';
      throw new ServerProblem(`The skillwire server could not be set up. ${needs} ${otherwise}`, { cause });
    }
  }

  /** Nothing waits for the answer, since a notification may lie unseen for good. */
  private async offer(): Promise<void> {
    const question = "skillwire needs its server. Set up a private copy? This downloads its Python dependencies.";
    const choice = await vscode.window.showInformationMessage(question, "Set Up", "No");
    if (choice) {
      await this.context.globalState.update(CONSENT, choice === "Set Up");
    }
    if (choice === "Set Up") {
      await vscode.commands.executeCommand("skillwire.restart");
    }
  }

  private async version(command: Command): Promise<string | undefined> {
    try {
      return /^skillwire (\S+)$/m.exec(await run(command, ["--version"], this.context.extensionPath))?.[1];
    } catch (error) {
      this.log.warn(String(error));
      return undefined;
    }
  }
}
