// Serves build-web/site as a plain static host would, and drives the page in it as a user does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { siteFolder } from "./programs.mjs";

const subPath = "/class/tools/";
// No type for .wasm, as on many hosts.
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class Site {
  requested = [];

  static async start() {
    const site = new Site();
    site.server = createServer(async (request, response) => {
      const path = new URL(request.url, site.address).pathname;
      const name = path.slice(subPath.length) || "index.html";
      site.requested.push(name);
      const bytes = path.startsWith(subPath) && await readFile(join(siteFolder, name)).catch(() => null);
      response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(name)] ?? "application/octet-stream" });
      response.end(bytes || "");
    });
    await new Promise((listening) => site.server.listen(0, "127.0.0.1", listening));
    site.address = `http://127.0.0.1:${site.server.address().port}${subPath}`;
    site.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });
    return site;
  }

  async stop() {
    await this.browser.close();
    this.server.close();
  }

  // A browser profile of its own. The test fails if a page of it throws, or asks anything of another origin.
  async visitor(test, options = {}) {
    const context = await this.browser.newContext({
      viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"], locale: "en-GB", ...options,
    });
    const complaints = [];
    context.on("weberror", (error) => complaints.push(error.error().message));
    context.on("request", (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || complaints.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(complaints, []);
    });
    return context;
  }

  // `link` is a whole one, or what follows the site's address.
  async open(context, link = "") {
    const url = new URL(link, this.address);
    url.searchParams.set("report-state", "");
    const tab = new Tab(await context.newPage());
    tab.page.on("dialog", (dialog) => dialog.accept());
    await tab.page.goto(url.href);
    await tab.started();
    return tab;
  }
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  async started() {
    await this.page.waitForSelector("#cover", { state: "hidden" });
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  // What `--report-state` writes: see docs/window.md.
  state() {
    return this.page.evaluate(() => globalThis.satscopeState());
  }

  async until(holds) {
    for (const deadline = Date.now() + 60000; ; await this.page.waitForTimeout(25)) {
      const state = await this.state();
      if (holds(state)) return state;
      assert(Date.now() < deadline, `never ${holds}: ${JSON.stringify({ ...state, items: 0, bodies: 0, settings: 0, layers: 0 })}`);
    }
  }

  // Until the input so far has been handled, and what it asked for is showing.
  async settle() {
    const before = await this.state();
    await this.page.keyboard.press("Pause");
    const handled = await this.until((state) => state.pause_presses > before.pause_presses && !state.busy);
    return this.until((state) => state.frames_built > handled.frames_built);
  }

  async placeOf(item) {
    const [left, top, right, bottom] = (await this.until((state) => item in state.items)).items[item];
    return [(left + right) / 2, (top + bottom) / 2];
  }

  async click(...items) {
    for (const item of items) {
      await this.page.mouse.click(...await this.placeOf(item));
      await this.settle();
    }
  }

  async press(keys) {
    await this.page.keyboard.press(keys);
    return this.settle();
  }

  async drag([x, y], [dx, dy]) {
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + dx, y + dy, { steps: 3 });
    await this.page.mouse.up();
    return this.settle();
  }

  // `fingersAt` gives their places for a share of the gesture, from 0 to 1.
  async touch(fingersAt) {
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, fingers) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    await send("touchStart", fingersAt(0));
    for (const share of [0.25, 0.5, 0.75, 1]) await send("touchMove", fingersAt(share));
    await send("touchEnd", []);
    return this.settle();
  }

  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    return this.press("Control+v");
  }

  async copyLink() {
    await this.click("menu File", "Copy link");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  // Files, or one folder.
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }

  // The file that `act` has the page download.
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
