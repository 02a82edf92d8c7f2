import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 100, ignoreRegExpLiterals: true }],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Users' text stays text, and the page asks the network for nothing.
      "no-restricted-properties": ["error", { property: "innerHTML" }],
      "no-restricted-globals": ["error", "fetch", "XMLHttpRequest", "WebSocket"],
    },
  },
];
