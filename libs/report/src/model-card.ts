// A model card is a README.md in the form that Hugging Face's hub reads.
import { isMainDirection, nameLanguage, type Direction, type Model } from '@macaronic/contracts';
import type { ModelCard, ModelNotes } from '@macaronic/formats';
import { stringify } from 'yaml';
import { fitnessOf } from './fitness.ts';
import { count } from './markup.ts';

const LISTED_FILES = 20;

const USAGE = `This folder is a model of macaronic:

    macaronic translate THIS-FOLDER FILE
    macaronic serve THIS-FOLDER`;

/** An export has one direction, and a usage and limits of its own. */
export interface CardOptions {
  readonly directions?: readonly Direction[];
  readonly usage?: string;
  readonly limits?: readonly string[];
}

/** Says what a model translates, what it learned from, how well it does, and who may use it. */
export function renderModelCard(
  model: Model,
  { card, memory }: Pick<ModelNotes, 'card' | 'memory'>,
  { directions = model.directions, usage = USAGE, limits = [] }: CardOptions = {},
): string {
  const licence = card?.licence ?? card?.parent?.licence;
  const header = stringify({
    language: [...new Set(directions.flatMap(({ from, to }) => [from, to]))],
    pipeline_tag: 'translation',
    license: licence && (/^[\w.+-]+$/.test(licence) ? licence.toLowerCase() : 'other'),
    base_model: card?.parent?.revision && card.parent.name,
    tags: ['macaronic'],
  });
  const allLimits = [
    'A fluent translation may still be wrong. Have someone who knows both languages check whatever matters.',
    'It does worse on subjects that are unlike its text, and may repeat the errors and the biases of that text.',
    ...(model.vocabulary?.lowercase ? ['It reads and writes lower case only.'] : []),
    ...limits,
  ];
  const sections = {
    Use: usage,
    Data: dataOf(card, memory),
    Scores: directions
      .map((direction) => scoresOf(direction, isMainDirection(model, direction) ? card : undefined))
      .join('\n\n'),
    Limits: allLimits.map((limit) => `- ${limit}`).join('\n'),
    Licence: licenceOf(card),
  };
  const body = Object.entries(sections).map(([title, text]) => `## ${title}\n\n${text}\n`);
  return `---\n${header}---\n\n# ${directions.map(nameDirection).join(', and ')}\n\n${body.join('\n')}`;
}

function licenceOf({ licence, parent }: Partial<ModelCard> = {}): string {
  const own = licence
    ? `${plain(licence)}. The terms of the text that it learned from may apply too.`
    : 'Its maker stated no licence, so ask before you use or share it.';
  if (!parent) return own;
  const terms = parent.licence ? `has the licence ${plain(parent.licence)}, which holds here too` : 'states no licence';
  return `${own} Its parent, ${plain(parent.name)}, ${terms}.`;
}

function dataOf(card: ModelCard | undefined, hasMemory: boolean): string {
  if (!card) return 'The release that trained this model did not record its data.';
  const { pairs, sentences, corrections, files, fromEarlierModel, parent, related = [] } = card;
  const unlisted = files.length - LISTED_FILES;
  const facts = [
    fromEarlierModel && 'It started from an earlier model, whose text is not counted here.',
    parent && `It began as ${plain(parent.name)}${parent.revision ? `, at the commit ${plain(parent.revision)}` : ''}.`,
    `It learned from ${count(pairs)} sentence pairs.`,
    ...related.map(
      (set) =>
        `It also learned from ${plain(set.languages.map(nameLanguage).join(' and '))}, with ${count(set.pairs)} pairs.`,
    ),
    ...Object.entries(sentences).map(
      ([language, amount]) => `Its ${plain(nameLanguage(language))} text has ${count(amount)} sentences in all.`,
    ),
    corrections > 0 && `It has since learned ${count(corrections)} corrections.`,
    files.length > 0 &&
      `The files were ${files.slice(0, LISTED_FILES).map(plain).join(', ')}${unlisted > 0 ? ` and ${unlisted} more` : ''}.`,
    hasMemory && '**This folder holds the pairs themselves**, as a translation memory.',
  ];
  return facts.flatMap((fact) => (fact ? `- ${fact}` : [])).join('\n');
}

function scoresOf(direction: Direction, card?: ModelCard): string {
  const scores = card?.scores.filter(({ to }) => to === direction.to) ?? [];
  const judged = scores.at(-1);
  if (!judged) return `${nameDirection(direction)} has no recorded score.`;
  const { headline, advice } = fitnessOf(judged, judged.untranslated);
  const rows = scores.map(({ set, sentences, bleu, chrf, untranslated }) => {
    const figures = [bleu, chrf, untranslated?.bleu, untranslated?.chrf].map((score) => score?.toFixed(1) ?? '');
    return `| ${[set, count(sentences), ...figures].join(' | ')} |`;
  });
  return [
    `${nameDirection(direction)}: **${headline}.** ${advice}\n`,
    '| Set | Sentences | BLEU | chrF | Untranslated BLEU | Untranslated chrF |',
    '|---|---|---|---|---|---|',
    ...rows,
  ].join('\n');
}

function nameDirection({ from, to }: Direction): string {
  return plain(`${nameLanguage(from)} to ${nameLanguage(to)}`);
}

/** Keeps a user's words from becoming Markdown or HTML. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&|~#!]|^[-+]|(?<=^\d+)[.)]/g, '\\$&');
}
