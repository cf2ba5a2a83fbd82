// Beside SentencePiece's BPE, on English and German novels. It gets every core, and we use one.
import { learnTokenizer, Tokenizer } from '@macaronic/subword';
import { perSecond, race, timed } from '../race.ts';
import { TEXT_TOOLS, Worker } from '../worker.ts';
import type { Benchmark } from '../workspace.ts';

const SIZE = 32_000;
const ROUNDS = 4;

export const bpe: Benchmark = async function* (workspace) {
  const sides = await Promise.all(['en', 'de'].map((language) => workspace.lines(`novels/novels.${language}.gz`)));
  const lines = sides.flat();
  const text = await workspace.write('novels.txt', lines);
  using peer = await Worker.python(TEXT_TOOLS, new URL('peer.py', import.meta.url), [text, `${SIZE}`]);
  let json = '';
  yield race({
    work: `Learning ${SIZE.toLocaleString('en')} sub-words`,
    rounds: ROUNDS,
    ours: () => timed(async () => (json = await learnTokenizer(sides, { size: SIZE, lowercase: false }))),
    peers: [{ name: 'SentencePiece', time: () => peer.time('learn') }],
  });
  yield race({
    work: 'Encoding',
    rounds: ROUNDS,
    ours: () => {
      // A new one has cached no words.
      const tokenizer = Tokenizer.fromJson(json);
      return timed(() => lines.map((line) => tokenizer.encodeAs('source', line)));
    },
    peers: [{ name: 'SentencePiece', time: () => peer.time('encode') }],
    show: perSecond(lines.length, 'sentences'),
  });
};
