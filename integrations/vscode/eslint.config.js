import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "eslint.config.js"] },
  ...typescript.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
];
