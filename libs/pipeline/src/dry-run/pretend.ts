// These stand in for the results of jobs that a dry run does not compute.
import { createHash } from 'node:crypto';
import { create, type DescMessage, type Message } from '@bufbuild/protobuf';
import {
  ArtifactSchema,
  MapperService,
  ShardsSchema,
  SwitcherService,
  TextSchema,
  TokenizerService,
  TrainerService,
  type Job,
  type RequestOf,
  type ResultOf,
} from '@macaronic/contracts';

/** Every made-up digest begins with this. */
export const PRETENDED = '0'.repeat(16);

type Part = (schema: DescMessage, name: string) => Message;

/** An amendment fills in what the pipeline reads of a result, beyond its artifacts. */
function amend<J extends Job>(
  job: J,
  change: (result: ResultOf<J>, request: RequestOf<J>, part: Part) => unknown,
): [Job, typeof change] {
  return [job, change];
}

const AMENDMENTS = new Map<Job, (result: never, request: never, part: Part) => unknown>([
  amend(MapperService.method.mapSpaces, ({ health }) => Object.assign(health!, { healthy: true })),
  amend(TrainerService.method.train, (result, { model }) =>
    Object.assign(result, { model: { ...model!, weights: result.model?.weights } }),
  ),
  amend(SwitcherService.method.makeTranslationExamples, ({ examples }) => Object.assign(examples!, { rows: 1 })),
  amend(TokenizerService.method.encode, (result, { texts }, part) =>
    Object.assign(result, { sides: texts.map((_, side) => part(ShardsSchema, `${side}`)) }),
  ),
  amend(SwitcherService.method.sampleText, (result, { text, sentences, partSentences }, part) => {
    const count = Math.min(sentences, text?.sentences ?? 0);
    const parts = Array.from({ length: Math.ceil(count / partSentences) }, (_, index) => ({
      ...part(TextSchema, `${index}`),
      sentences: Math.min(partSentences, count - index * partSentences),
    }));
    return Object.assign(result, { parts });
  }),
]);

/** Makes up a result in which every message is present, and every artifact has a digest that follows from `key`. */
export function pretendResult<J extends Job>(job: J, request: RequestOf<J>, key: string): ResultOf<J> {
  const part: Part = (schema, name) => {
    if (schema === ArtifactSchema) {
      const digest = createHash('sha256').update(`${key} ${name}`).digest('hex');
      return create(ArtifactSchema, { digest: PRETENDED + digest.slice(PRETENDED.length) });
    }
    const parts = schema.fields.flatMap((field) =>
      field.fieldKind === 'message' && !field.oneof
        ? [[field.localName, part(field.message, `${name}.${field.name}`)]]
        : [],
    );
    return create(schema, Object.fromEntries(parts) as Record<string, Message>);
  };
  const result = part(job.output.field.result.message!, 'result');
  AMENDMENTS.get(job)?.(result as never, request as never, part);
  return result as ResultOf<J>;
}
