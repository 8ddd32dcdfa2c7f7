import js from '@eslint/js';

export default [js.configs.recommended, {
  languageOptions: {sourceType: 'script'},
  // A page's scripts share one scope, whose names TypeScript checks.
  rules: {'no-undef': 'off', 'no-unused-vars': ['error', {vars: 'local', argsIgnorePattern: '^_'}], eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error'},
}];
