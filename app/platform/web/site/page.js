// Starts satscope in the page, and calls for its frames. The C++ side is in ../host.cpp.
import { offerClipboard } from "./clipboard.js";
import { offerFiles } from "./files.js";
import { offerKeyboard } from "./keyboard.js";
import { offerScripts } from "./scripts.js";
import { restoreStorage } from "./storage.js";

const canvas = document.getElementById("canvas");
const cover = document.getElementById("cover");
const progress = document.getElementById("progress");
const query = new URLSearchParams(location.search);
const embedded = query.has("embed");
let failed = false;

function fail(message) {
  if (failed) return;
  failed = true;
  document.getElementById("status").textContent = message;
  progress.hidden = true;
  cover.hidden = false;
}

async function fetchOurs(name, options) {
  const response = await fetch(name, options);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

// From bytes, since not every server knows the type that compiling from a stream insists on.
async function fetchModule(build) {
  const reader = (await fetchOurs(`satscope.wasm?${build.hash}`)).body.getReader();
  const parts = [];
  for (let got = 0, part; !(part = await reader.read()).done; progress.value = got / build.bytes) {
    parts.push(part.value);
    got += part.value.length;
  }
  return WebAssembly.compile(await new Blob(parts).arrayBuffer());
}

function runScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src} did not load`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

// Frames come at the display's pace while anything changes, and otherwise twice a second, undrawn.
function runFrames(program) {
  let timer = 0;
  let requested = false;
  function frame() {
    requested = false;
    if (failed) return;
    try {
      const rest = program._satscope_frame();
      cover.hidden = !failed;
      if (rest === 0) wake();
      else if (!requested) timer = setTimeout(wake, rest);
    } catch (error) {
      fail(`satscope has stopped: ${error.message ?? error}. Reload the page, and it will offer back unsaved work.`);
    }
  }
  function wake() {
    clearTimeout(timer);
    if (!requested) requestAnimationFrame(frame);
    requested = true;
  }
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerout", "wheel", "keydown", "keyup",
    "resize", "focus", "blur"]) {
    addEventListener(type, wake, { capture: true, passive: true });
  }
  return wake;
}

// SDL reads the ratio on a resize, and a window that moves to another screen has none.
function followPixelRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    dispatchEvent(new UIEvent("resize"));
    followPixelRatio();
  }, { once: true });
}

function followLinks(call) {
  const open = () => {
    if (["lesson", "scene", "fault"].some((key) => query.has(key)) || location.hash.startsWith("#satscope")) {
      call("open_link", location.href);
    }
  };
  addEventListener("hashchange", open);
  open();
}

async function sendForFont(program, call) {
  try {
    program.FS.writeFile("/chinese.ttf", new Uint8Array(await (await fetchOurs("chinese.ttf")).arrayBuffer()));
    call("take_font", "/chinese.ttf");
    program.FS.unlink("/chinese.ttf");
  } catch (error) {
    call("warn", `The Chinese font did not load: ${error.message}. Reload the page to try again.`);
  }
}

async function start() {
  const build = await (await fetchOurs("build.json", { cache: "no-cache" })).json();
  const glue = `satscope.js?${build.hash}`;
  const [wasm] = await Promise.all([fetchModule(build), runScript(glue)]);
  const page = { fail, site: () => location.origin + location.pathname };
  const program = await globalThis.createSatscope({
    canvas,
    page,
    instantiateWasm: (imports, done) => {
      WebAssembly.instantiate(wasm, imports).then(done, (error) => fail(`satscope could not start: ${error.message}`));
    },
  });

  // Calls satscope_NAME, and then for a frame. Never from within one.
  let wake = () => {};
  function call(name, text = "") {
    const bytes = program.stringToNewUTF8(text);
    const result = failed ? 0 : program[`_satscope_${name}`](bytes);
    program._free(bytes);
    wake();
    return result;
  }
  const files = offerFiles(program.FS, call);
  const storage = await restoreStorage(program.FS, (message) => setTimeout(call, 0, "warn", message));
  program.FS.trackingDelegate.onMovePath = (from, to) => (storage.holds(to) ? storage.keep(to) : files.saved(to));
  program.FS.trackingDelegate.onDeletePath = storage.forget;
  Object.assign(page, offerClipboard(call), offerScripts(wasm, glue), {
    askForFiles: files.ask,
    sendForFont: () => void sendForFont(program, call),
  });
  offerKeyboard(call, embedded);

  const flags = [...(embedded ? ["--embed"] : []), ...(query.has("report-state") ? ["--report-state", "/state.json"] : [])];
  if (program.callMain(flags) !== 0) return;
  globalThis.satscopeState = () => JSON.parse(program.FS.readFile("/state.json", { encoding: "utf8" }));
  wake = runFrames(program);
  followPixelRatio();
  followLinks(call);
  wake();

  document.addEventListener("visibilitychange", () => call("save_settings"));
  addEventListener("beforeunload", (event) => {
    if (call("save_settings") && !embedded) event.preventDefault();
  });
}

canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("webglcontextlost", () =>
  fail("The browser has taken away satscope's graphics. Reload the page, and it will offer back unsaved work."));
// The panels need this much room, so a phone shows them smaller.
if (screen.width < 700 && !embedded) document.querySelector("meta[name=viewport]").content = "width=900";

if (!document.createElement("canvas").getContext("webgl2")) {
  fail("satscope needs WebGL 2, which this browser lacks or has switched off. Turn on hardware acceleration in its " +
    "settings, or try a recent Chrome, Edge, Firefox or Safari.");
} else {
  start().catch((error) => fail(error instanceof WebAssembly.CompileError
    ? "This browser is too old for satscope, which needs WebAssembly with SIMD and exceptions."
    : `satscope did not load: ${error.message}.`));
}
