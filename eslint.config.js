import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["target"] },
    js.configs.recommended,
    { files: ["src/**"], languageOptions: { globals: { ...globals.browser, site: "readonly", jatos: "readonly" } } },
    { files: ["tests/**", "benches/**"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
