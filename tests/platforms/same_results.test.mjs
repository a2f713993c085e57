// The browser's build and Windows' give Linux's bits.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { onLinux, root, siteFolder, underNode, underWine } from "./programs.mjs";

const goldens = readFileSync(join(root, "tests/scenes/builtin/golden_hashes.txt"), "utf8").trim().split("\n");

for (const [platform, run] of [["node", underNode], ["wine", underWine]]) {
  test(`the golden hashes under ${platform}`, async () => {
    for (const line of goldens) {
      const [scene, steps, hash, fault] = line.split(" ");
      const result = await run(["run", scene, "--steps", steps, "--json", ...(fault ? ["--fault", fault] : [])]);
      assert.equal(JSON.parse(result.stdout).hash, hash, line);
    }
  });

  test(`text in each encoding reads the same under ${platform}`, async () => {
    const scene = '{"satscope": 1, "name": "café €", "bodies": []}\r\n';
    const utf16 = Buffer.from(`\uFEFF${scene}`, "utf16le");
    const utf32 = Buffer.from(Uint32Array.from(scene, (character) => character.codePointAt(0)).buffer);
    const windows1252 = Buffer.from(scene.replace("€", "\x80"), "latin1");
    for (const input of [utf16, Buffer.from(utf16).swap16(), utf32, Buffer.from(utf32).swap32(), windows1252]) {
      const result = await run(["convert", "-", "-"], { input });
      assert.equal(JSON.parse(result.stdout).name, "café €", result.stderr);
    }
  });

  test(`lint and explain say the same under ${platform}`, async () => {
    for (const words of [["lint", "platformer", "--json"], ["lint", "tile-seams"], ["explain", "sat-pair", "--pair", "0", "1"]]) {
      const expected = onLinux(words).stdout;
      assert.notEqual(expected, "");
      assert.equal((await run(words)).stdout, expected);
    }
  });
}

test("all that the first frame needs is at most 3 MB compressed", () => {
  const needed = readdirSync(siteFolder).filter((name) => !["chinese.ttf", "LICENSES.txt"].includes(name));
  const bytes = needed.reduce((sum, name) => sum + gzipSync(readFileSync(join(siteFolder, name))).length, 0);
  assert(bytes <= 3e6, `${bytes} bytes`);
});
