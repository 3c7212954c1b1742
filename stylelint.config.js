// Holds the styles to the browsers of package.json's `browserslist`.

// A browser that lacks one of these shows a plainer page that works as well.
const refinements = [
  "properties.accent-color",
  "properties.color-scheme",
  "properties.forced-color-adjust",
  "properties.print-color-adjust",
  "properties.scrollbar-width",
  "properties.text-wrap",
  "properties.text-size-adjust",
  "properties.-webkit-tap-highlight-color",
  "properties.align-content.flex_context.safe_unsafe",
  "properties.align-content.flex_context.start_end",
  "selectors.backdrop.dialog",
  // Safari draws it with square corners before 16.4.
  "properties.outline",
  // Only for refinements, and never in a list: see below.
  "selectors.has",
];
const neverWithoutPrefix = ["user-select", "mask-image"];

export default {
  plugins: ["stylelint-browser-compat", "./scripts/stylelint-prefixes.js"],
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: [...refinements, ...neverWithoutPrefix.map((name) => `properties.${name}`)] } },
    ],
    "dominoes/webkit-prefix": [neverWithoutPrefix],
    // The rest is what the plugin does not see.
    "function-disallowed-list": [
      "light-dark",
      "color-mix",
      "contrast-color",
      "round",
      "mod",
      "rem",
      "anchor",
      "linear",
    ],
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
    "max-nesting-depth": 0,
    "declaration-property-value-disallowed-list": { "/^overflow/": ["/clip/"], "/./": ["/subgrid/", "/\\(from /"] },
    "selector-disallowed-list": [
      ["/&/", "/:nth-[a-z-]+\\([^)]* of /", "/^(?=[^]*,\\n)[^]*:has\\(/"],
      { message: (selector) => `An older browser drops the whole rule for "${selector}".` },
    ],
  },
};
