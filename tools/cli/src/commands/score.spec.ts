import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it, vi } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'macaronic-score-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A command keeps its options, so each call loads its own. */
async function score(...words) {
  vi.resetModules();
  const { scoreCommand } = await import('./score.ts');
  using log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await scoreCommand.parseAsync(words, { from: 'user' });
  return log.mock.calls[0][0];
}

describe('macaronic score', () => {
  const hypotheses = file('hyp', 'a b x c y\n');
  const reference = file('ref.gz', gzipSync('\ufeffa b c d e f\r\n'));

  it('prints the scores with their signatures', async () => {
    // sacreBLEU 2.6.0 gives 19.3577.
    expect(await score(hypotheses, '--ref', reference)).toMatch(/^BLEU 19\.36 {2}nrefs:1\|.*macaronic.*\nchrF \d/);
  });

  it('prints JSON, and takes every setting', async () => {
    const [upper, baseline] = [file('upper', 'ABXCY'), file('baseline', '\n')];
    const options = ['--baseline', baseline, '--tokenize', 'char', '--lowercase', '--json'];
    expect(JSON.parse(await score(hypotheses, '--ref', reference, upper, ...options))).toMatchObject({
      bleu: 100,
      chrf: 100,
      baseline: { bleu: 0, chrf: 0 },
      pValues: { bleu: 1 / 1001, chrf: 1 / 1001 },
      signatures: { bleu: expect.stringContaining('nrefs:2|case:lc|eff:no|tok:char') },
    });
  });

  it('points out accents that are spelled in two ways', async () => {
    const { warnings } = JSON.parse(await score(file('nfc', 'Tür'), '--ref', file('nfd', 'Tu\u0308r'), '--json'));
    expect(warnings).toEqual([expect.stringMatching(/references spell accents.*NFC/)]);
  });

  it.each([
    [file('long', 'a\nb\n'), /hyp has 1 lines, but .*long has 2/],
    [file('empty', ''), /empty is empty/],
    [join(folder, 'absent'), /Cannot read .*absent/],
  ])('refuses a reference that does not fit (%#)', async (path, message) => {
    await expect(score(hypotheses, '--ref', path)).rejects.toMatchObject({
      code: 'bad-input',
      message: expect.stringMatching(message),
    });
  });
});
