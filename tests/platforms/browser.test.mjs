// The site in headless Chromium, served from a sub-path with no special headers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { onLinux, root, scratchFolder, writeLevel } from "./programs.mjs";
import { Site } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const open = async (context, link, options) => site.open(await site.visitor(context, options), link);
const near = (value, wanted, within) => assert(Math.abs(value - wanted) <= within, `${value} is not near ${wanted}`);
const packed = (text) => `#satscope1=${deflateSync(text).toString("base64url")}`;

test("a shape is dragged, the page idles and follows a resize, and a reload offers the work back", async (context) => {
  const tab = await open(context);
  const before = await tab.state();
  assert.equal(before.inspector.colliding, true);
  assert(!site.requested.includes("chinese.ttf"));
  const moved = await tab.drag(before.bodies[1].pixel, [150, 0]);
  near(moved.bodies[1].at[0] - before.bodies[1].at[0], 150 / before.camera.zoom, 0.02);
  assert.equal(moved.inspector.colliding, false);

  let last = moved;
  await tab.until((state) => {
    if (state.frames_drawn !== last.frames_drawn) last = state;
    return state.frames_built >= last.frames_built + 3;
  });
  await tab.page.setViewportSize({ width: 1000, height: 800 });
  await tab.until((state) => state.items["tab Profiler"][3] > 780);

  await tab.click("menu View", "Light theme");
  const other = await site.open(tab.page.context());
  assert.equal((await other.state()).autosave_offered, false, "the first tab still has that work");
  await other.page.close();
  await tab.reload();
  await tab.click("Restore");
  assert.deepEqual((await tab.until((state) => state.unsaved)).bodies[1].at, moved.bodies[1].at);
  assert.equal(JSON.parse(await tab.page.evaluate(() => localStorage["satscope.settings"])).light_theme, true);
});

test("a lesson's step is finished, and is still finished after a reload", async (context) => {
  const tab = await open(context, "?lesson=shadows");
  const start = await tab.until((state) => state.lesson);
  assert.deepEqual([start.lesson.step, start.lesson.done], [1, false]);
  const [x, y] = await tab.placeOf("canvas");
  const { center, zoom } = start.camera;
  const [from, to] = [[1, 2], [2.57, 2]].map((at) => [x + (at[0] - center[0]) * zoom, y - (at[1] - center[1]) * zoom]);
  assert.equal((await tab.drag(from, [to[0] - from[0], 0])).lesson.done, true);
  assert.equal(await tab.copyLink(), `${site.address}?lesson=shadows&step=1`);
  await tab.reload();
  assert.equal((await tab.until((state) => state.lesson)).lesson.step, 2);
});

test("Chinese text brings its font", async (context) => {
  const tab = await open(context, "?lesson=mtv", { locale: "zh-CN" });
  await tab.until((state) => state.lesson?.language === "zh" && site.requested.includes("chinese.ttf"));
});

test("shapes are pasted, by the keys and by the button", async (context) => {
  const tab = await open(context);
  assert.equal((await tab.paste("a = [(0, 0), (4, 0), (0, 3)]\nb = [(1, 1), (5, 1), (1, 4)]")).paste.bodies, 2);
  await tab.press("Escape");
  await tab.page.mouse.click(...await tab.placeOf("Paste shapes"));
  await tab.page.waitForSelector("dialog[open]");
  await tab.page.evaluate(() => navigator.clipboard.writeText("POLYGON ((0 0, 4 0, 0 3, 0 0))"));
  await tab.page.keyboard.press("Control+v");
  await tab.until((state) => state.paste?.bodies === 1);
});

test("a level opens from a folder, dropped or chosen, and its saves and figures download", async (context) => {
  const folder = join(scratchFolder(context), "游戏");
  const expected = JSON.parse(onLinux(["convert", writeLevel(folder), "-"]).stdout);
  const tab = await open(context);
  await tab.drop(folder);
  await tab.until((state) => state.scene === "cave");
  await tab.press("Control+s");
  const saved = await tab.download(() => tab.click("Download"));
  assert.equal(saved.name, "cave.json");
  assert.deepEqual(JSON.parse(saved.bytes).bodies, expected.bodies);
  await tab.click("menu File", "Export", "View as PNG...");
  assert.equal((await tab.download(() => tab.click("Download"))).bytes.toString("latin1", 1, 4), "PNG");

  writeFileSync(join(folder, "maps/mine.tmx"), readFileSync(join(folder, "maps/cave.tmx")));
  await tab.press("Control+o");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("Choose a folder…")]);
  await chooser.setFiles(folder);
  await tab.click("游戏/maps/mine.tmx");
  assert.equal((await tab.until((state) => state.scene === "mine")).body_count, expected.bodies.length);
});

test("a dropped capture is diagnosed as on the desktop", async (context) => {
  const path = join(scratchFolder(context), "run.jsonl");
  writeFileSync(path, execFileSync("xz", ["-dc", join(root, "tests/data/captures/cannot-slide.jsonl.xz")], { maxBuffer: 2 ** 30 }));
  const expected = JSON.parse(onLinux(["diagnose", path, "--json"]).stdout).findings;
  const tab = await open(context);
  await tab.drop(path);
  const { capture } = await tab.until((state) => state.capture?.kinds.length > 0);
  assert.deepEqual(capture.kinds, expected.map((finding) => finding.kind));
});

test("a copied link gives the same bits in another browser, on the desktop, and embedded", async (context) => {
  const tab = await open(context, "?fault=winding");
  const opened = await tab.until((state) => state.settings.fault === "winding");
  await tab.drag(opened.bodies[1].pixel, [7, 11]);
  await tab.page.mouse.wheel(0, 200);
  const sent = await tab.settle();
  const link = await tab.copyLink();
  const bodies = (state) => state.bodies.map(({ body }) => body);
  const unpacked = JSON.parse(inflateSync(Buffer.from(link.split("#satscope1=")[1], "base64url")));
  assert.deepEqual(unpacked.scene.bodies, bodies(sent));
  assert.deepEqual(JSON.parse(onLinux(["convert", link, "-"]).stdout).bodies, bodies(sent));

  const other = await open(context, link, { viewport: { width: 1400, height: 900 } });
  const got = await other.until((state) => state.settings.fault === "winding");
  assert.deepEqual([bodies(got), got.pair, got.camera, got.layers], [bodies(sent), sent.pair, sent.camera, sent.layers]);

  const embedded = await open(context, link.replace("#", "?embed#"), { viewport: { width: 500, height: 360 } });
  const shown = await embedded.until((state) => state.settings.fault === "winding" && state.inspector);
  assert.deepEqual(Object.keys(shown.items), ["canvas"]);
  assert.equal(shown.inspector.verdict, sent.inspector.verdict);
  assert(shown.camera.zoom < sent.camera.zoom);
});

test("a bad link gets a message, and its text stays text", async (context) => {
  const markup = "<img/src=x/onerror=alert(1)>%s%n";
  const tab = await open(context, `?scene=${encodeURIComponent(markup)}`);
  await tab.until((state) => state.messages.some((message) => message.includes(`no built-in scene named "${markup}"`)));
  const view = { center: [0, 0], zoom: 50, canvas: [100, 100], layers: [] };
  const good = packed(JSON.stringify({ scene: { name: markup, bodies: [] }, view }));
  for (const [fragment, words] of [[good.slice(0, -9), "damaged"], [packed(" ".repeat(3e6)), "limit of 2 MiB"],
    [`#satscope1=${"A".repeat(40000)}`, "the limit is 32000"], ["#satscope7=AA", "format 7"]]) {
    await tab.page.evaluate((hash) => { location.hash = hash; }, fragment);
    assert.equal((await tab.until((state) => state.messages.some((message) => message.includes(words)))).scene, "sat-pair");
  }
  await tab.page.evaluate((hash) => { location.hash = hash; }, good);
  await tab.until((state) => state.scene === markup);
  assert.equal(await tab.page.title(), `${markup} - satscope`);
  assert.equal(await tab.page.locator("img").count(), 1);
});

test("on a tablet a finger drags, and two pinch or turn", async (context) => {
  const tab = await open(context, "", { viewport: { width: 1024, height: 768 }, deviceScaleFactor: 2, hasTouch: true });
  assert.equal(await tab.page.evaluate(() => document.getElementById("canvas").width), 2048);
  const start = await tab.state();
  const [x, y] = start.bodies[1].pixel;
  const dragged = await tab.touch((share) => [[x + 40 * share, y]]);
  near(dragged.bodies[1].at[0] - start.bodies[1].at[0], 40 / start.camera.zoom, 0.03);

  const round = (angle, radius) => [1, -1].map((side) => [x + 40 + side * radius * Math.cos(angle), y - side * radius * Math.sin(angle)]);
  const turned = await tab.touch((share) => round(0.8 * share, 50));
  near(turned.bodies[1].turn - start.bodies[1].turn, 0.8, 0.03);
  assert.equal(turned.camera.zoom, start.camera.zoom);
  const pinched = await tab.touch((share) => round(0, 40 + 40 * share));
  near(pinched.camera.zoom / start.camera.zoom, 2, 0.05);
  assert.deepEqual(pinched.bodies.map(({ body }) => body), turned.bodies.map(({ body }) => body));
});

async function runScript(tab, script) {
  const { runs } = (await tab.state()).check;
  await tab.click("Script");
  await tab.press("Control+a");
  await tab.paste(script);
  await tab.click("Run check");
  return (await tab.until((state) => state.check.runs > runs)).check;
}

const solution = readFileSync(join(root, "assets/solutions/sat.js"), "utf8");

test("a script is checked, answers as shapes are dragged, and never runs unasked", async (context) => {
  const tab = await open(context);
  await tab.click("tab Check");
  const flipped = await runScript(tab, solution.replace("forward < back", "forward > back"));
  assert.equal(flipped.findings[0], "flipped-normal");
  assert.equal(flipped.live.mistake, "wrong-normal");
  const { inspector } = await tab.drag((await tab.state()).bodies[1].pixel, [20, 0]);
  await tab.until((state) => Math.abs(state.check.live.depth - inspector.depth) < 1e-9);

  assert.match((await runScript(tab, "\n\nfunction collide(a, b) {{")).failure, /^Line \d+: .*(Unexpected|end of input)/);
  const thrown = await runScript(tab, "\nfunction collide(a, b) { return a.nothing.here; }");
  assert.match(thrown.live.trouble, /TypeError.*at line 2/);
  const hung = await runScript(tab, "function collide(a, b) { for (;;); }");
  assert.deepEqual(hung.findings, ["unexplained: hang"]);
  assert.match(hung.live.trouble, /no answer in 1 s/);

  await tab.reload();
  await tab.click("tab Check");
  assert.equal(tab.page.workers().length, 0);
  assert.match((await tab.download(() => tab.click("Save adapter…", "Download"))).bytes.toString(), /^function collide.*for \(;;\)/);
});

test("the lesson on writing SAT is passed in the page", async (context) => {
  const tab = await open(context, "?lesson=your-own-sat&step=2");
  assert.equal((await runScript(tab, solution)).passed, true);
  await tab.until((state) => state.lesson.done && state.check.live.mistake === "none");
});

test("without WebGL 2 the page says so", async (context) => {
  const page = await (await site.visitor(context)).newPage();
  await page.addInitScript(() => { HTMLCanvasElement.prototype.getContext = () => null; });
  await page.goto(site.address);
  await page.getByText("needs WebGL 2").waitFor();
});
