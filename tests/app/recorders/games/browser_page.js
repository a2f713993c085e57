// Loads the matter-js recorder as a script tag would, in a stand-in for a page that has no files.
// Presses F9 after two seconds, and prints the download's name and then its text.
//
//   node browser_page.js RECORDER.js
"use strict";
const { readFileSync } = require("node:fs");
const vm = require("node:vm");
const Matter = require("../../check/programs/node_modules/matter-js");

const listeners = [];
const link = { click: () => process.stdout.write(`${link.download}\n${link.href.parts.join("")}`) };
const page = vm.createContext({
  document: { createElement: () => link },
  Blob: class {
    constructor(parts) {
      this.parts = parts;
    }
  },
  URL: { createObjectURL: (blob) => blob },
  addEventListener: (type, listener) => listeners.push(listener),
  setTimeout() {},
});
vm.runInContext(readFileSync(process.argv[2], "utf8"), page);

const engine = Matter.Engine.create();
page.satscope.recordMatter(Matter, engine, { seconds: 1 });
const floor = Matter.Bodies.rectangle(0, 100, 200, 50, { isStatic: true });
Matter.Composite.add(engine.world, [floor, Matter.Bodies.rectangle(0, 50, 20, 20)]);
for (let frame = 0; frame < 120; frame++) Matter.Engine.update(engine, 1000 / 60);
for (const key of ["F8", "F9"]) listeners.forEach((listener) => listener({ key }));
