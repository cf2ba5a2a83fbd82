import { fstatSync, writeFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { MacaronicError } from '@macaronic/contracts';

/** Has `onFailure` told of any output that was not written whole. A reader that has seen enough, such as `head`, is no fault. */
export function guardStreams(onFailure: (error: MacaronicError) => void): void {
  const { stdout, stderr } = process;
  const stats = fstatSync(stdout.fd);
  if (stats.isFile() || (stats.isCharacterDevice() && !isatty(stdout.fd))) {
    // Node.js writes to a file once, and ignores that a disk which is filling up took only a part.
    stdout._write = (chunk: Uint8Array, _, done): void => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(MacaronicError.from(error, 'standard output'));
      }
      done();
    };
  }
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') onFailure(MacaronicError.from(error, 'standard output'));
  });
  // Past a limit on a file's size, the write fails too, and that says more than this signal does.
  process.on('SIGXFSZ', () => {});
  // The work goes on when nobody can be told of it.
  stderr.on('error', () => {});
}
