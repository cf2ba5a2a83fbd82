import { provideRuntime } from './runtime.ts';

/** Test processes start after this, so they inherit what TensorFlow needs. */
export async function setup() {
  Object.assign(process.env, await provideRuntime(console.error));
}
