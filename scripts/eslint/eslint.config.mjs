import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The recorders run both in a page and in Node.
  {languageOptions: {globals: {...globals.browser, ...globals.node}}},
];
