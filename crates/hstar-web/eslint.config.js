import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["bench/**", "tests/**", "*.config.js"], languageOptions: { globals: globals.node } },
  {
    files: ["page/**/*.js"],
    ignores: ["page/engine.js"],
    rules: { "no-restricted-globals": ["error", { name: "fetch", message: "Only engine.js talks to the engine." }] },
  },
];
