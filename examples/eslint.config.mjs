import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { ignores: ["web/page.mjs"], languageOptions: { globals: globals.node } },
  { files: ["web/page.mjs"], languageOptions: { globals: globals.browser } },
];
