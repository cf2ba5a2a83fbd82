// How long a user waits for one line: from a server, and from a command that must start first.
import { macaronic } from '../command.ts';
import { CAPTIONS, modelOf } from '../models.ts';
import { inSeconds, median, race, timed } from '../race.ts';
import { serve } from '../serving.ts';
import type { Benchmark } from '../workspace.ts';
import { CTranslate2 } from './ctranslate2.ts';

const LINES = 100;
const BEAM = 5;
const ROUNDS = 4;
const STARTS = 7;

export const oneLine: Benchmark = async function* (workspace) {
  const model = await modelOf(workspace, CAPTIONS);
  const lines = (await workspace.lines(CAPTIONS.text)).slice(0, LINES);
  using peer = await CTranslate2.start(workspace, model, await workspace.write('sources.txt', lines));
  using server = await serve(model);
  yield race({
    work: 'One sentence through `serve`',
    rounds: ROUNDS,
    ours: () =>
      timed(async () => {
        for (const line of lines) await server.translate(line, BEAM);
      }),
    peers: [true, false].flatMap((sideBySide) => peer.contestants({ beam: BEAM, type: 'float32', sideBySide })),
    show: (seconds) => `${((1000 * seconds) / LINES).toFixed(0)} ms`,
  });

  const file = await workspace.write('line.txt', lines.slice(0, 1));
  const times: number[] = [];
  while (times.length < STARTS) times.push(await timed(() => macaronic('translate', model, file)));
  yield { work: '`translate` on one line, from start to end', ours: inSeconds(median(times)) };
};
