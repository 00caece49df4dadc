import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["web/*.js", "web/test/*"], languageOptions: { globals: globals.browser } },
];
