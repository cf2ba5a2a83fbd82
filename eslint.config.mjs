import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.spec.ts', '**/*.fixture.ts'];

const TENSORFLOW = ['@tensorflow/*'];
const OBJECT_STORE = ['minio'];
const TRANSPORT = ['nats', '@grpc/*', 'grpc-health-check'];

export default defineConfig(
  { ignores: ['dist', '.nx', 'libs/contracts/src/generated'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          depConstraints: [
            { sourceTag: 'type:lib', onlyDependOnLibsWithTags: ['type:lib'] },
            { sourceTag: 'type:service', onlyDependOnLibsWithTags: ['type:lib'] },
            { sourceTag: 'type:tool', onlyDependOnLibsWithTags: ['*'] },
            { sourceTag: 'edge:none', bannedExternalImports: [...TENSORFLOW, ...OBJECT_STORE, ...TRANSPORT] },
            { sourceTag: 'edge:tensorflow', bannedExternalImports: [...OBJECT_STORE, ...TRANSPORT] },
            { sourceTag: 'edge:object-store', bannedExternalImports: [...TENSORFLOW, ...TRANSPORT] },
            { sourceTag: 'edge:transport', bannedExternalImports: [...TENSORFLOW, ...OBJECT_STORE] },
          ],
        },
      ],
    },
  },
  { files: TESTS, extends: [tseslint.configs.recommended] },
  {
    files: ['**/*.ts'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
);
