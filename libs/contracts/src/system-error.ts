// This is the one place that puts a failed call of the operating system into words.
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';

const FREE_SPACE = 'Free some space and run again: finished work is kept.';
const PERMISSIONS = 'Check its permissions, or choose another place.';

const REMEDIES: Record<string, string | undefined> = {
  ENOSPC: FREE_SPACE,
  EDQUOT: FREE_SPACE,
  EFBIG: 'Raise the limit on the size of a file, or choose another disk.',
  EACCES: PERMISSIONS,
  EPERM: PERMISSIONS,
  EROFS: 'Choose a place that can be written to.',
  EMFILE: 'Raise the limit on open files, as with "ulimit -n 4096".',
  ENOMEM: 'Free some memory, and run again.',
  EIO: 'Check the disk.',
};

/** Gives the system's own words for a failed file operation, such as "no such file or directory". */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/**
 * Names the cause of a system error, its place and the remedy. It gives nothing for any other error. A failed write does
 * not know its file, so the caller names that `place`.
 */
export function describeSystemError(error: unknown, place?: string): string | undefined {
  const { code = '', syscall, path } = error as NodeJS.ErrnoException;
  if (!syscall && !REMEDIES[code]) return undefined;
  if (syscall === 'mkdtemp' && path && dirname(path) === tmpdir()) {
    return `Cannot make a temporary folder in ${tmpdir()}: ${reasonOf(error)}. Set TMPDIR to a folder that can be written to.`;
  }
  const where = place ?? path;
  const cause =
    code === 'ENOSPC'
      ? `The disk is full${where ? `, so ${where} cannot be written` : ''}`
      : `Cannot ${syscall === 'write' ? 'write to' : 'use'} ${where ?? `the system's call ${syscall}`}: ${reasonOf(error)}`;
  return `${cause}. ${REMEDIES[code] ?? 'Check that it is there, and run again.'}`;
}
