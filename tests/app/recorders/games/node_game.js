// What the JavaScript games share.
//
//   node GAME.js RECORDER.js OUT.jsonl MISTAKE SECONDS
//
// MISTAKE is a fault's name, or "none". With SECONDS above 0, only so many are kept, and saved at the end.
"use strict";
const { createRequire } = require("node:module");

const [recorderPath, file, mistake, seconds] = process.argv.slice(2);

module.exports = {
  // scripts/test installs the engines there.
  load: createRequire(require.resolve("../../check/programs/package.json")),
  satscope: require(recorderPath),
  options: { file, seconds: Number(seconds) },
  mistake,
  FRAMES: 300,
  HERO: 'h\u00e9ro "\u52c7" \\\n',
  finish(recorder) {
    if (Number(seconds) > 0) recorder.save();
    recorder.stop();
  },
};
