import { readFileSync } from 'node:fs';

/** bfloat16 is faster only where the processor multiplies it natively; elsewhere it is emulated, and far slower. */
export function fastestPrecision(): 'float32' | 'bfloat16' {
  const flags = process.platform === 'linux' ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  return /\b(avx512_bf16|amx_bf16)\b/.test(flags) ? 'bfloat16' : 'float32';
}
