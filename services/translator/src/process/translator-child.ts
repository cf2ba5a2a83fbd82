// This is the entry of a TranslatorProcess.
import { serveParent } from '@macaronic/processes';
import { readGlossaries } from '../glossaries.ts';
import { readModelFolder } from '../model-folder.ts';
import { Translator } from '../translator.ts';
import type { TranslatorMethods } from './protocol.ts';

let translator: Translator;

serveParent({
  async load({ folder, precision, glossary }) {
    const { model, store } = await readModelFolder(folder);
    const glossaries = glossary && (await readGlossaries(glossary, model.directions));
    translator = await Translator.load(store, model, { precision, glossaries });
    return model;
  },
  translate: ({ texts, options }) => translator.translate(texts, options),
} satisfies TranslatorMethods);
