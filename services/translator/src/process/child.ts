// The body of a TranslatorProcess.
import { toFailure } from '@macaronic/contracts';
import { readModelFolder } from '../model-folder.ts';
import { Translator } from '../translator.ts';
import type { Answer, Question, Questions } from './protocol.ts';

let translator: Translator;

const answers: Questions = {
  async load({ folder, ...settings }) {
    const { model, store } = await readModelFolder(folder);
    translator = await Translator.load(store, model, settings);
    return model;
  },
  translate: ({ texts, options }) => translator.translate(texts, options),
};

async function answer({ name, request }: Question): Promise<Answer> {
  try {
    return { value: await answers[name](request as never) };
  } catch (error) {
    return { failure: toFailure(error), stack: (error as Error)?.stack };
  }
}

// Ctrl-C reaches the whole process group, but the parent may have requests to finish first.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', () => process.exit());
process.on('message', (question: Question) => void answer(question).then((reply) => process.send?.(reply, () => {})));
