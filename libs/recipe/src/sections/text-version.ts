// The key `textVersion` lets the recipe that an earlier release resolved find its results and checkpoints again.
import { TEXT_VERSION } from '@macaronic/text';
import { integer } from '../keys.ts';

export const textVersionSchema = integer(1, TEXT_VERSION).describe(
  'The version of the rules that clean and prepare text. Set an old one only to resume a run that used it.',
);

/** A resolved recipe spells out every key that its release had. These were those of the first release. */
const KEYS_OF_VERSION_1 = (
  'languages directions data cleaning lowercase replace vocabulary embeddings lexicon alignment model pretrain ' +
  'finetune codeSwitched translate precision seed checkpointSeconds'
).split(' ');

export function textVersionOf(recipe: { textVersion?: number }): number {
  return recipe.textVersion ?? (KEYS_OF_VERSION_1.every((key) => key in recipe) ? 1 : TEXT_VERSION);
}

/** A request says 1 by leaving the field unset, as it did before there was one. */
export function toTextVersion(version: number): number {
  return version === 1 ? 0 : version;
}
