// The extension's own copy of the server: a virtual environment made from the bundled wheel and lock.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import * as path from "node:path";
import type { ExtensionContext, LogOutputChannel } from "vscode";
import { type Command, onPath, run, WINDOWS } from "./programs";

const READY = ".ready";
const PYTHONS = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
const INSTALL_SECONDS = 900;

/** Isolated, so that no file in a workspace can stand in for a module. */
function python(environment: string, module: string): Command {
  return { program: path.join(environment, WINDOWS ? "Scripts/python.exe" : "bin/python"), args: ["-I", "-m", module] };
}

export class PrivateServer {
  private readonly storage: string;
  private readonly bundle: string;

  constructor(
    context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.storage = path.join(context.globalStorageUri.fsPath, "servers");
    this.bundle = context.asAbsolutePath("dist/server");
  }

  async find(): Promise<Command | undefined> {
    const { prefix } = await this.wheel();
    const ready = (await this.environments()).find(
      (name) => name.startsWith(prefix) && existsSync(path.join(this.storage, name, READY)),
    );
    return ready ? python(path.join(this.storage, ready), "skillwire") : undefined;
  }

  /** Each attempt has its own folder, so two windows may set up at once. */
  async install(): Promise<Command> {
    const { file, prefix } = await this.wheel();
    const before = await this.environments();
    const environment = await mkdtemp(path.join(this.storage, prefix));
    try {
      const installer = await this.create(environment);
      const lock = path.join(this.bundle, "requirements.lock");
      await this.step(installer, ["--require-hashes", "--only-binary", ":all:", "-r", lock]);
      await this.step(installer, ["--no-deps", file]);
      await writeFile(path.join(environment, READY), "");
    } catch (error) {
      await rm(environment, { recursive: true, force: true });
      throw error;
    }
    for (const name of before) {
      if (!name.startsWith(prefix) || existsSync(path.join(this.storage, name, READY))) {
        await rm(path.join(this.storage, name), { recursive: true }).catch((error: unknown) => {
          this.log.warn(`An older copy was left in place: ${String(error)}`);
        });
      }
    }
    return python(environment, "skillwire");
  }

  /** Makes the environment, and returns the command that installs into it. */
  private async create(environment: string): Promise<Command> {
    const uv = onPath("uv");
    const pip = python(environment, "pip");
    if (uv) {
      await this.step({ program: uv, args: [] }, ["venv", "--python", ">=3.11", environment]);
      return { program: uv, args: ["pip", "install", "--compile-bytecode", "--python", pip.program] };
    }
    for (const program of PYTHONS.flatMap((name) => onPath(name) ?? [])) {
      const candidate = { program, args: ["-I"] };
      const test = ["-c", "import sys; print(sys.version_info >= (3, 11))"];
      if ((await run(candidate, test, this.storage).catch(() => "False")) === "True") {
        await this.step(candidate, ["-m", "venv", environment]);
        return { ...pip, args: [...pip.args, "install", "--disable-pip-version-check"] };
      }
    }
    throw new Error("Neither uv nor Python 3.11 or later is on PATH.");
  }

  private async step(command: Command, args: string[]): Promise<void> {
    this.log.info([command.program, ...command.args, ...args].join(" "));
    await run(command, args, this.storage, INSTALL_SECONDS);
  }

  private async environments(): Promise<string[]> {
    await mkdir(this.storage, { recursive: true });
    return readdir(this.storage);
  }

  /** Environments are named for the wheel's content, as two builds may share a version number. */
  private async wheel(): Promise<{ file: string; prefix: string }> {
    const name = (await readdir(this.bundle)).find((each) => each.endsWith(".whl"));
    if (!name) {
      throw new Error("This build of the extension holds no server.");
    }
    const file = path.join(this.bundle, name);
    const digest = createHash("sha256").update(await readFile(file));
    return { file, prefix: `${digest.digest("hex").slice(0, 12)}-` };
  }
}
