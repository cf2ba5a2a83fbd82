import { badInput } from './error.ts';

/** Refuses what a later release wrote, rather than misread it. */
export function checkVersion(what: string, found: number, supported: number): void {
  if (!Number.isInteger(found) || found < 1) throw badInput(`${what} has no valid format version.`);
  if (found > supported) {
    throw badInput(`${what} has format version ${found}, but this macaronic reads up to ${supported}. Upgrade it.`);
  }
}
