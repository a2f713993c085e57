// Just enough of a page for Phaser to start headless under node. Nothing is drawn.
"use strict";
const ignore = () => {};

function element() {
  const pixels = () => ({ data: [0, 0, 0, 0] });
  const context = new Proxy({ getImageData: pixels }, { get: (known, name) => known[name] || ignore });
  return {
    style: {},
    getContext: (kind) => (kind === "2d" ? context : null),
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 800, height: 600 }),
    appendChild: ignore,
    addEventListener: ignore,
  };
}

class Image {
  width = 32;
  height = 32;
  set src(address) {
    setImmediate(() => this.onload && this.onload());
  }
}

const page = { readyState: "complete", documentElement: element(), body: element(), createElement: element };
Object.assign(globalThis, {
  window: globalThis,
  self: globalThis,
  document: { ...page, addEventListener: ignore, getElementById: ignore },
  screen: {},
  Image,
  HTMLCanvasElement: class {},
  HTMLVideoElement: class {},
  Element: class {},
  addEventListener: ignore,
  removeEventListener: ignore,
  requestAnimationFrame: ignore,
});
if (!globalThis.navigator) globalThis.navigator = { userAgent: "", appVersion: "" };
