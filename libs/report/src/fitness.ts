// What a model is fit for is a rule of thumb on its chrF, which is fairer than BLEU to languages with long words.

export interface Fitness {
  readonly tone: 'good' | 'open' | 'bad';
  readonly headline: string;
  readonly advice: string;
}

/** A model must beat the untranslated source by this much chrF to count as translating. */
const MIN_GAIN = 1;

const GRADES: readonly (Fitness & { readonly from: number })[] = [
  {
    from: 60,
    tone: 'good',
    headline: 'Fit for first drafts, which a translator checks',
    advice: 'Much of its wording is what a translator chose. It is not fit to publish unread.',
  },
  {
    from: 45,
    tone: 'open',
    headline: 'Fit for rough drafts and for the gist',
    advice: 'A translator will have to rewrite much of most sentences. It is not fit to publish unread.',
  },
  {
    from: 30,
    tone: 'open',
    headline: 'Fit only for hints at words and phrases',
    advice: 'Most sentences are wrong, so it is not fit for drafts, or for readers who cannot check the source.',
  },
  {
    from: -Infinity,
    tone: 'bad',
    headline: 'Not fit for use',
    advice: 'Little of what it writes is what a translator chose. It needs more pairs, or more training.',
  },
];

type Scores = { readonly bleu: number; readonly chrf: number };

/** Judges a model by its scores on text that it did not train on, and by those of the source left untranslated. */
export function fitnessOf(scores: Scores, untranslated?: Scores): Fitness {
  const isWorse = untranslated && (scores.chrf < untranslated.chrf + MIN_GAIN || scores.bleu < untranslated.bleu);
  if (!isWorse) return GRADES.find(({ from }) => scores.chrf >= from)!;
  return {
    tone: 'bad',
    headline: 'Not fit for use: no better than not translating',
    advice: 'The source, left as it is, scores about as well or better. The model needs more pairs, or more training.',
  };
}
