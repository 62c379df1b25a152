const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["build/", "book/", "**/.weft/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  {
    files: ["templates/**"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    // Tests run in Node, and hand some of their functions to the browser.
    files: ["tests/**", "*.js"],
    languageOptions: { sourceType: "commonjs", globals: { ...globals.browser, ...globals.node } },
  },
];
