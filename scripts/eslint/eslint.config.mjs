import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The recorders run both in a page and in Node, and the site's tests have parts in each.
  {languageOptions: {globals: {...globals.browser, ...globals.node}}},
  {files: ["**/worker.js"], languageOptions: {sourceType: "script", globals: globals.worker}},
  // The adapter calls it.
  {files: ["**/solutions/*.js"], rules: {"no-unused-vars": ["error", {varsIgnorePattern: "^collide$"}]}},
];
