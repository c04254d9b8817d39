// Finding and running programs, never from the opened folder.
import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import * as path from "node:path";
import { promisify } from "node:util";

export const WINDOWS = process.platform === "win32";

export interface Command {
  program: string;
  args: string[];
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Relative entries of PATH are passed over, since they would lead into whatever folder is current. */
export function onPath(name: string): string | undefined {
  const file = WINDOWS && !name.endsWith(".exe") ? `${name}.exe` : name;
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, file))
    .find(isProgram);
}

/** Resolves to what the program printed. A failure's message holds its standard error. */
export async function run(command: Command, args: string[], cwd: string, seconds = 60): Promise<string> {
  const options = { cwd, timeout: seconds * 1000, windowsHide: true };
  return (await promisify(execFile)(command.program, [...command.args, ...args], options)).stdout.trim();
}
