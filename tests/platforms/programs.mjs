// satscope as each platform runs it from a command line.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const siteFolder = join(root, "build-web/site");
export const windowsProgram = join(root, "build-windows/satscope.exe");
// Wine heeds neither of the two ways in which satscope asks for no dialog after a child's crash, so its debugger is off.
export const wineEnvironment = {
  ...process.env, WINEPREFIX: join(root, "build-tools/wine"), WINEDEBUG: "-all",
  WINEDLLOVERRIDES: "mscoree,mshtml,winedbg.exe=", LC_ALL: "C.UTF-8",
};

const finished = (program, words, options) => spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 30, ...options });
export const onLinux = (words, options) => finished(join(root, "build/satscope"), words, options);
export const underWine = (words, options) => finished("wine", [windowsProgram, ...words], { env: wineEnvironment, ...options });

let compiled;

// The very module that the site serves. It sees no files but `files`, an object from paths to their contents.
export async function underNode(words, { files = {}, input = "" } = {}) {
  const unread = Buffer.from(input).values();
  compiled ??= new WebAssembly.Module(readFileSync(join(siteFolder, "satscope.wasm")));
  const result = { stdout: "", stderr: "" };
  const program = await createRequire(import.meta.url)(join(siteFolder, "satscope.js"))({
    stdin: () => unread.next().value ?? null,
    print: (line) => { result.stdout += `${line}\n`; },
    printErr: (line) => { result.stderr += `${line}\n`; },
    instantiateWasm: (imports, done) => void done(new WebAssembly.Instance(compiled, imports)),
  });
  for (const [path, bytes] of Object.entries(files)) {
    program.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    program.FS.writeFile(path, bytes);
  }
  const exitCode = process.exitCode; // which the module takes to be its own
  result.status = program.callMain([...words]);
  process.exitCode = exitCode;
  return result;
}

// Removed when the test ends.
export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "satscope-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// A Tiled map of two solid tiles, whose tile set is in another folder. Returns the map's path.
export function writeLevel(folder) {
  for (const part of ["maps", "tiles"]) mkdirSync(join(folder, part), { recursive: true });
  writeFileSync(join(folder, "tiles/stone.tsx"), `<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <tile id="0"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0"/></object></objectgroup></tile></tileset>`);
  writeFileSync(join(folder, "maps/cave.tmx"), `<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../tiles/stone.tsx"/><layer name="ground" width="3" height="1"><data encoding="csv">1,0,1</data></layer></map>`);
  return join(folder, "maps/cave.tmx");
}
