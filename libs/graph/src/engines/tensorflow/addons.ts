import { fileURLToPath } from 'node:url';

/** Set-up compiles the fused kernels from this folder. */
export const KERNEL_SOURCES = fileURLToPath(new URL('kernels', import.meta.url));
