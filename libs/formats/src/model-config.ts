import { create } from '@bufbuild/protobuf';
import {
  badInput,
  checkVersion,
  ModelSchema,
  NormLayout,
  required,
  type Artifact,
  type Direction,
  type Model,
} from '@macaronic/contracts';
import { z } from 'zod';
import type { ModelNotes } from './model-notes.ts';

const FORMAT = 'macaronic-model';
/** Version 2 adds `text.textVersion`, and each language's `cutWords` and `spacing`. */
const VERSION = 2;

/** These are the names of the files in a model folder. */
export const MODEL_FILES = { weights: 'model.safetensors', tokenizer: 'tokenizer.json', config: 'config.json' };
/** A model runs without these files, and one of the first release has none of them. */
export const MODEL_EXTRAS = { card: 'README.md', trainedOn: 'trained-on.safetensors', memory: 'memory.jsonl' };
/** These are the norm layouts, by the names that config.json and recipes give them. */
export const NORM_LAYOUTS = { pre: NormLayout.PRE, post: NormLayout.POST };

const size = z.int().positive();
const replacements = z.array(z.object({ from: z.string().min(1), to: z.string() }));
const header = z.object({ format: z.literal(FORMAT), version: z.number() });
const config = header.extend({
  languages: z.array(z.string()),
  directions: z.array(z.object({ from: z.string(), to: z.string() })),
  text: z.object({
    lowercase: z.boolean(),
    textVersion: z.int().nonnegative().default(0),
    preparation: z
      .array(
        z.object({
          language: z.string(),
          replacements,
          cutWords: z.boolean().default(false),
          spacing: replacements.default([]),
        }),
      )
      .default([]),
  }),
  vocabularySize: size,
  architecture: z.object({
    width: size,
    feedForward: size,
    heads: size,
    encoderLayers: size,
    decoderLayers: size,
    positions: size,
    norm: z.enum(['pre', 'post']),
  }),
});

/** Writes a model folder's config.json. */
export function encodeModelConfig(model: Model, notes?: ModelNotes): string {
  const vocabulary = required(model.vocabulary, 'vocabulary');
  const architecture = required(model.architecture, 'architecture');
  const contents = config.parse({
    format: FORMAT,
    version: VERSION,
    languages: model.languages,
    directions: model.directions,
    text: vocabulary,
    vocabularySize: vocabulary.size,
    architecture: { ...architecture, norm: architecture.norm === NormLayout.PRE ? 'pre' : 'post' },
  });
  return `${JSON.stringify({ ...contents, notes }, undefined, 2)}\n`;
}

/** Reads a model folder's config.json, which messages call `name`, and refuses a later version. */
export function decodeModelConfig(json: string, name: string, weights: Artifact, tokenizer: Artifact): Model {
  const read = <Contents>(schema: z.ZodType<Contents>): Contents => {
    try {
      return schema.parse(JSON.parse(json));
    } catch (cause) {
      throw badInput(`${name} is not the config of a macaronic model. Name the model folder of a run.`, cause);
    }
  };
  checkVersion(name, read(header).version, VERSION);
  const { languages, directions, text, vocabularySize, architecture } = read(config);
  return create(ModelSchema, {
    weights,
    languages,
    directions,
    vocabulary: { tokenizer, size: vocabularySize, ...text },
    architecture: { ...architecture, norm: NORM_LAYOUTS[architecture.norm] },
  });
}

/** Finds the trained direction that writes `to`. With no language named, it gives the model's first direction. */
export function directionTo({ directions }: Model, to?: string): Direction {
  const found = directions.find((direction) => !to || direction.to.toLowerCase() === to.toLowerCase());
  if (found) return found;
  if (directions.length === 0) {
    throw badInput('This model was only pre-trained, so it cannot translate yet. Fine-tune it first.');
  }
  const trained = directions.map((direction) => `${direction.from} to ${direction.to}`).join(' and ');
  throw badInput(`This model was trained to translate ${trained}, not to ${to}. Train one with "directions: both".`);
}
