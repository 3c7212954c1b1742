import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

import { newerGlobals, newerMembers, newerSyntax } from "./scripts/browser-floor.js";
import { importOrder } from "./scripts/import-order.js";

// Players' text must stay text.
const parsingHtml = [{ property: "innerHTML" }, { property: "insertAdjacentHTML" }];
const awaitAtTopLevel = {
  selector: "AwaitExpression:not(:function *)",
  message: "Safari may run the importers of a module that awaits too early. Only a page's main.js may await here.",
};
const unbundlable = [
  "ImportDefaultSpecifier, ImportNamespaceSpecifier, ExportDefaultDeclaration, ExportAllDeclaration",
  "ExportNamedDeclaration:not([declaration])",
  "ExportNamedDeclaration > VariableDeclaration:matches([kind!='const'], [declarations.length>1])",
  "ImportExpression[source.type!='Literal'][source.name!='src']",
  "MetaProperty[meta.name='import']:not(MemberExpression[property.name='url'] > *)",
].map((selector) => ({
  selector,
  message:
    "The bundler takes only named imports, `export` before one const, function or class, import.meta.url, " +
    "and import() of a literal path or of a script's `src`.",
}));

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...parsingHtml],
    },
  },
  {
    files: ["static/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, choices: "readonly" } },
    plugins: { compat, site: { rules: { "import-order": importOrder } } },
    // An iPhone has these only from 16.4, so each use asks first.
    settings: { polyfills: ["Notification", "PushManager"] },
    rules: {
      "compat/compat": "error",
      "site/import-order": "error",
      "no-restricted-globals": ["error", ...newerGlobals],
      "no-restricted-properties": ["error", ...parsingHtml, ...newerMembers],
      "no-restricted-syntax": ["error", ...newerSyntax, ...unbundlable, awaitAtTopLevel],
    },
  },
  { files: ["static/js/*/main.js"], rules: { "no-restricted-syntax": ["error", ...newerSyntax, ...unbundlable] } },
  // This is a classic script, which is bundled as it is.
  { files: ["static/js/site/theme.js"], rules: { "no-restricted-syntax": ["error", ...newerSyntax] } },
  {
    files: ["static/**/*.js"],
    ignores: ["static/js/lib/{http,socket}.js"],
    rules: { "no-restricted-globals": ["error", ...newerGlobals, "fetch", "WebSocket"] },
  },
  { files: ["tests/**/*.js", "scripts/*.js", "*.js"], languageOptions: { globals: globals.node } },
];
