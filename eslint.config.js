import js from '@eslint/js'
import svelte from 'eslint-plugin-svelte'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'
import svelteConfig from './svelte.config.js'

export default defineConfig(
  globalIgnores(['out', 'out-*', 'dist', 'test-results', 'resources', 'tests/fixtures']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['{main,preload,renderer}/**/*.{ts,svelte}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] },
    },
    rules: {
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['main/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { name: 'node:fs', importNames: ['rmSync'], message: 'See main/platform/remove.ts.' },
        { name: 'node:timers/promises', importNames: ['setImmediate'], message: 'Use ownTurn.' },
      ],
    },
  },
  svelte.configs.recommended,
  svelte.configs.prettier,
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser, svelteConfig } },
  },
  {
    // ESLint sees the props of an imported component as `any`; svelte-check knows their types.
    files: ['**/*.svelte'],
    rules: Object.fromEntries(
      ['argument', 'assignment', 'call', 'member-access', 'return'].map((use) => [
        `@typescript-eslint/no-unsafe-${use}`,
        'off',
      ]),
    ),
  },
  { ignores: ['renderer/**'], languageOptions: { globals: globals.node } },
  {
    files: ['renderer/**', 'tests/e2e/**', 'tests/{bench,endurance}/**'],
    languageOptions: { globals: globals.browser },
  },
  // No compiler reads the tests, so nothing else would find a misspelt name.
  { files: ['tests/**/*.ts'], rules: { 'no-undef': 'error' } },
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 400],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
)
