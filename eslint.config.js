import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Players' text must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["static/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["static/**"],
    ignores: ["static/js/lib/{http,socket}.js"],
    rules: { "no-restricted-globals": ["error", "fetch", "WebSocket"] },
  },
  { files: ["tests/**", "*.js"], languageOptions: { globals: globals.node } },
];
