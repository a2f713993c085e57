// satscope.exe under wine.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { onLinux, root, scratchFolder, underWine, windowsProgram, wineEnvironment, writeLevel } from "./programs.mjs";

const asWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;
const checked = join(root, "build-windows/checked_program.exe");
execFileSync("x86_64-w64-mingw32-gcc-posix", ["-municode", "-Wall", "-Wextra", "-Werror", "-o", checked,
  join(root, "tests/platforms/checked_program.c")]);

async function until(holds) {
  for (const deadline = Date.now() + 60000; !holds(); await pause(50)) assert(Date.now() < deadline, `never ${holds}`);
}

const checkedRunning = () => spawnSync("pgrep", ["-fc", "checked_program.exe\"? (linger|sleep)$"], { encoding: "utf8" });

test("it needs only Windows' own libraries, and has its icon", () => {
  const headers = execFileSync("x86_64-w64-mingw32-objdump", ["-p", windowsProgram], { encoding: "utf8", maxBuffer: 2 ** 30 });
  const needed = [...headers.matchAll(/DLL Name: (\w+)/g)].map((match) => match[1].toLowerCase());
  const system = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 opengl32 setupapi shell32 user32 version winmm".split(" ");
  assert(needed.includes("kernel32"));
  assert.deepEqual(needed.filter((name) => !system.includes(name)), []);
  assert.match(execFileSync("wrestool", ["--list", windowsProgram], { encoding: "utf8" }), /group_icon/);
});

test("a save replaces a file in a folder with any name, and a refused one leaves it", (context) => {
  const folder = join(scratchFolder(context), "关卡 é 🎮");
  mkdirSync(folder);
  const path = join(folder, "場面.json");
  for (const scene of ["stack", "sat-pair"]) {
    assert.equal(underWine(["convert", scene, asWindows(path)]).status, 0);
    assert.equal(readFileSync(path, "utf8"), onLinux(["convert", scene, "-"]).stdout);
  }
  const refused = underWine(["convert", asWindows(join(folder, "没有.json")), asWindows(path)]);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /没有\.json: cannot be read: No such file/);
  assert.equal(JSON.parse(readFileSync(path, "utf8")).name, "sat-pair");
  assert.deepEqual(readdirSync(folder), ["場面.json"]);
});

test("a level finds its tile set, and a capture streams, by paths with backslashes", (context) => {
  const folder = join(scratchFolder(context), "游戏");
  const map = writeLevel(folder);
  assert.equal(underWine(["convert", asWindows(map), "-"]).stdout, onLinux(["convert", map, "-"]).stdout);
  const capture = join(folder, "记录.jsonl");
  writeFileSync(capture, execFileSync("xz", ["-dc", join(root, "tests/data/captures/cannot-slide.jsonl.xz")], { maxBuffer: 2 ** 30 }));
  const faults = (result) => JSON.parse(result.stdout).findings.map((finding) => finding.fault);
  assert.deepEqual(faults(underWine(["diagnose", asWindows(capture), "--json"])), faults(onLinux(["diagnose", capture, "--json"])));
});

test("check passes its arguments whole, and names a fault", (context) => {
  const program = join(scratchFolder(context), "我的 程序.exe");
  copyFileSync(checked, program);
  const check = (...words) => underWine(["check", "--json", "--shapes", "circle", "--count", "400", "--", asWindows(program), ...words]);
  const right = check("answer", 'a "b\\" 中', "", "c:\\my games\\");
  assert.equal(right.status, 0, right.stdout + right.stderr);
  assert(JSON.parse(right.stdout).answered >= 300);
  assert.deepEqual(JSON.parse(check().stdout).findings.map((finding) => finding.fault), ["flipped-normal"]);
  assert.match(check("crash").stdout, /crashed with an access violation/);
  assert.match(underWine(["check", "--", "no-such-program"]).stderr, /cannot start "no-such-program"/);
});

test("check leaves nothing running, after a hang or when it is killed", async () => {
  const result = underWine(["check", "--timeout", "1", "--", asWindows(checked), "linger"]);
  assert.match(result.stdout, /No answer came[^]*started/);
  await until(() => checkedRunning().stdout.trim() === "0");

  const running = spawn("wine", [windowsProgram, "check", "--timeout", "600", "--", asWindows(checked), "linger", "x"],
    { env: wineEnvironment, stdio: "ignore" });
  await until(() => checkedRunning().stdout.trim() === "1");
  running.kill("SIGKILL");
  await until(() => checkedRunning().stdout.trim() === "0");
});

test("the window takes a drag, and keeps its settings and autosave in the user's folders", async (context) => {
  const user = join(wineEnvironment.WINEPREFIX, "drive_c/users", userInfo().username, "AppData");
  for (const folder of ["Roaming", "Local"]) rmSync(join(user, folder, "satscope"), { recursive: true, force: true });
  const report = join(scratchFolder(context), "state.json");
  const window = spawn("wine", [windowsProgram, "--report-state", asWindows(report)], { env: wineEnvironment, stdio: "ignore" });
  context.after(() => window.kill("SIGKILL"));
  const state = () => JSON.parse(readFileSync(report, "utf8"));
  await until(() => existsSync(report) && state().frames_drawn > 2);
  const xdotool = (...words) => execFileSync("xdotool", words.map(String), { encoding: "utf8" }).trim();
  const id = xdotool("search", "--onlyvisible", "--name", "satscope$");
  const pointAt = ([x, y]) => ["mousemove", "--window", id, Math.round(x), Math.round(y)];
  const [x, y] = state().bodies[1].pixel;
  xdotool(...pointAt([x, y]), "sleep", 0.3, "mousedown", 1);
  await until(() => xdotool(...pointAt([x + 150 + Math.random() * 4, y])) === "" && state().inspector?.colliding === false);
  xdotool("mouseup", 1);
  const autosaves = join(user, "Local/satscope/autosave");
  await until(() => existsSync(autosaves) && readdirSync(autosaves).some((name) => name.endsWith(".json")));

  const [left, top] = state().items["Hide the start"];
  xdotool(...pointAt([left + 8, top + 8]), "click", 1);
  await until(() => existsSync(join(user, "Roaming/satscope/settings.json")));
  window.kill("SIGKILL");
  await once(window, "exit");
});
