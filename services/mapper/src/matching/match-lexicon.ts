import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, LexiconUnit, required, type MapperService, type Shards } from '@macaronic/contracts';
import { putLexicon, type Lexicon } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { distance } from 'fastest-levenshtein';
import { Algebra } from '../algebra.ts';
import { dot, rowOf, unitRows } from '../matrix.ts';
import { sampleText } from '../sample-text.ts';
import { readSpaces } from '../stored-spaces.ts';
import { CONTEXTS, contextVectors, frequenciesIn, type Readings, type Sentences } from './contexts.ts';
import { bestLinks, candidateLinks, scoreLinks, withoutHubs, type Links } from './links.ts';
import { transport } from './transport.ts';

const SAMPLED_TOKENS = 4_000_000;
const READINGS = 5;
/** These weigh the evidence for a link. They were chosen by word-for-word translation of Multi30k's validation set. */
const WEIGHTS = { vectors: 0.5, contexts: 1, spelling: 0.2 };

export const matchLexicon: JobFunction<typeof MapperService.method.matchLexicon> = async (request, context) => {
  const { store } = context;
  if (request.top < 1) throw badInput('top must be at least 1.');
  const { tokens, spaces } = await readSpaces(store, request);
  const texts = {
    source: await sentencesOf(store, required(request.sourceText, 'source text'), tokens.source),
    target: await sentencesOf(store, required(request.targetText, 'target text'), tokens.target),
  };
  const frequencies = {
    source: frequenciesIn(texts.source, spaces.source.rows),
    target: frequenciesIn(texts.target, spaces.target.rows),
  };

  context.progress({ activity: 'finding neighbours' });
  using algebra = new Algebra();
  const { links, csls } = candidateLinks(algebra, { source: unitRows(spaces.source), target: unitRows(spaces.target) });
  const spelling = scoreLinks(
    links,
    (from, to) => WEIGHTS.spelling * likeness(tokens.source[from].trim(), tokens.target[to].trim()),
  );
  const rough = transport(
    links,
    csls.map((score, link) => score + spelling[link]),
    frequencies,
  );

  // The rough lexicon puts the target's contexts into the source language, so that the two can be compared.
  context.progress({ activity: 'comparing contexts' });
  const contexts = Math.min(CONTEXTS, spaces.source.rows);
  const themselves: Readings = Array.from({ length: contexts }, (_, row) => [[row, 1]]);
  const source = contextVectors(texts.source, spaces.source.rows, contexts, themselves);
  const target = contextVectors(texts.target, spaces.target.rows, contexts, readingsOf(links, rough));
  const byContexts = withoutHubs(
    links,
    scoreLinks(links, (from, to) => dot(rowOf(source, from), rowOf(target, to))),
  );
  const scores = csls.map(
    (score, link) => WEIGHTS.vectors * score + WEIGHTS.contexts * byContexts[link] + spelling[link],
  );
  const masses = transport(links, scores, frequencies);

  const lexicon = (from: keyof Links, to: keyof Links): Lexicon =>
    new Map(
      bestLinks(links[from], masses, request.top).map((best, row) => [
        tokens[from][row],
        sharesOf(best, masses).map(([link, probability]) => ({ target: tokens[to][links[to][link]], probability })),
      ]),
    );
  return {
    forward: await putLexicon(store, lexicon('source', 'target')),
    backward: await putLexicon(store, lexicon('target', 'source')),
    unit: LexiconUnit.SUBWORD,
  };
};

async function sentencesOf(store: ArtifactStore, text: Shards, tokens: readonly string[]): Promise<Sentences> {
  const { tokenizer, shards } = await sampleText(store, text, SAMPLED_TOKENS);
  const rowOfId = new Int32Array(tokenizer.size).fill(-1);
  tokens.forEach((token, row) => (rowOfId[tokenizer.idOf(token) ?? -1] = row));
  const sentences: Int32Array[] = [];
  for await (const shard of shards) for (const ids of shard) sentences.push(ids.map((id) => rowOfId[id]));
  return sentences;
}

/** Says from 0 to 1 how alike two spellings are. It is 0 throughout for two scripts, and so does no harm there. */
function likeness(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(1, a.length, b.length);
}

function readingsOf(links: Links, masses: Float64Array): Readings {
  return bestLinks(links.target, masses, READINGS)
    .slice(0, CONTEXTS)
    .map((best) =>
      sharesOf(
        best.filter((link) => links.source[link] < CONTEXTS),
        masses,
      ).map(([link, share]) => [links.source[link], share]),
    );
}

function sharesOf(some: readonly number[], masses: Float64Array): [link: number, share: number][] {
  const total = some.reduce((sum, link) => sum + masses[link], 0);
  return some.map((link) => [link, masses[link] / total]);
}
