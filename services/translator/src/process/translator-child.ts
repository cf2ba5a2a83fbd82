// This is the entry of a TranslatorProcess.
import { serveParent } from '@macaronic/processes';
import { readModelFolder } from '../model-folder.ts';
import { Translator } from '../translator.ts';
import type { TranslatorMethods } from './protocol.ts';

let translator: Translator;

serveParent({
  async load({ folder, ...settings }) {
    const { model, store } = await readModelFolder(folder);
    translator = await Translator.load(store, model, settings);
    return model;
  },
  translate: ({ texts, options }) => translator.translate(texts, options),
} satisfies TranslatorMethods);
