// Fills dist/ with the extension, the server's wheel and the lock of the server's dependencies.
import { spawnSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});

const pip = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--ignore-requires-python", "--wheel-dir", "dist/server", ".."];
const builders = [
  ["uv", ["build", "--quiet", "--wheel", "--out-dir", "dist/server", ".."]],
  ["python3", pip],
  ["python", pip],
];
if (!builders.some(([program, args]) => spawnSync(program, args, { stdio: "inherit" }).status === 0)) {
  throw new Error("The server's wheel could not be built. That needs uv, or Python with pip.");
}
copyFileSync("../requirements.lock", "dist/server/requirements.lock");
