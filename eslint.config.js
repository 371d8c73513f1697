import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/dist/", "**/generated/", "target/", "build/", ".venv*/"]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ["bindings/wasm/ts/**/*.ts", "examples/web/src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // A class that fills its fields from data takes their types from a generated interface of its own name.
      "@typescript-eslint/no-unsafe-declaration-merging": "off",
      "@typescript-eslint/no-empty-object-type": ["error", { allowInterfaces: "with-single-extends" }],
    },
  },
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  // These run in a page, as parts of the tests do.
  {
    files: ["python/**/*.js", "examples/server/**/*.js", "tests/js/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
);
