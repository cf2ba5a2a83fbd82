import { MacaronicError } from '@macaronic/contracts';
import type { JobHost, RepairableHost } from './host.ts';

const MAX_REPAIRS = 10;

/**
 * Runs `work`, and when it meets a missing or damaged artifact, forgets the result that made it and runs `work` again.
 * Finished jobs return at once, so only what was lost is computed. Store the user's files inside `work`, and they
 * are mended too.
 */
export async function withRepair<T>(host: RepairableHost, work: (host: JobHost) => Promise<T>): Promise<T> {
  const repaired = new Set<string>();
  for (;;) {
    try {
      return await work(host);
    } catch (error) {
      if (!(error instanceof MacaronicError) || error.code !== 'corrupt-artifact' || !error.digest) throw error;
      const { digest, message } = error;
      await host.evict(digest);
      if (repaired.has(digest) || repaired.size === MAX_REPAIRS) {
        const remedy = 'It could not be made again. Run the recipe anew; if this recurs, check the disk of the store.';
        throw new MacaronicError('corrupt-artifact', `${message} ${remedy}`, { digest, cause: error });
      }
      repaired.add(digest);
    }
  }
}
