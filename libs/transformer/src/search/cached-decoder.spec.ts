import { Random } from '@macaronic/random';
import { SPECIAL } from '@macaronic/subword';
import { expect, test } from 'vitest';
import { eagerly, logProbabilities, tf } from '../model/eager-model.fixture.ts';
import { CachedDecoder } from './cached-decoder.ts';
import { decoderSide, encoderSide } from '../model/sequences.ts';
import { search } from './search.ts';
import { tableDecoder } from './table-decoder.fixture.ts';
import { LAYOUTS, randomise, randomSentence, tinyNetwork } from '../model/tiny-model.fixture.ts';

const CASES = LAYOUTS.flatMap(([name, norm], index) => [
  [name, 1, 2 - index, norm],
  [name, 3, 1 + 2 * index, norm],
]);

test.each(CASES)(
  'cached, batched decoding equals uncached, a sentence at a time (%s-norm, beam %i, %i lanes)',
  async (_, beam, lanes, norm) => {
    using network = tinyNetwork(norm);
    const decoder = new CachedDecoder(network, lanes);
    randomise(network);
    const random = new Random(3);
    // Their length limits differ, so sentences leave the batch at different steps. Five are held in six rows.
    const sources = [6, 1, 2, 3, 1].map((length) => randomSentence(length, random));
    const settings = { language: 1, beam, positions: 16 };
    const cached = search(decoder, sources, settings);
    expect(search(decoder, sources, settings)).toEqual(cached);
    // A lone sentence leaves the other lanes idle.
    expect(search(decoder, sources.slice(0, 1), settings)[0].tokens).toEqual(cached[0].tokens);
    expect(new Set(cached.map(({ tokens }) => tokens.length)).size).toBeGreaterThan(1);

    await eagerly(network.parameters.read(), (w) => {
      const uncached = tableDecoder((source, prefix) => {
        const example = { encoder: encoderSide(source), decoder: decoderSide(prefix, 1) };
        const next = tf.tidy(() => logProbabilities(w, network.architecture, example).exp().arraySync().at(-1));
        for (const id of [SPECIAL.pad, SPECIAL.start, SPECIAL.mask]) next[id] = 0;
        const total = next.reduce((sum, probability) => sum + probability);
        return next.map((probability) => probability / total);
      });
      sources.forEach((source, index) => {
        const [alone] = search(uncached, [source], settings);
        expect(cached[index].tokens).toEqual(alone.tokens);
        expect(cached[index].score).toBeCloseTo(alone.score, 4);
      });
    });
  },
);
