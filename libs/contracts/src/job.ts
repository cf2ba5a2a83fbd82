import type { DescMessage, DescMethodServerStreaming, MessageInitShape, MessageShape } from '@bufbuild/protobuf';

/** A job is named by its RPC, such as `TokenizerService.method.encode`. */
export type Job = DescMethodServerStreaming<DescMessage, DescMessage>;

export type RequestOf<J extends Job> = MessageShape<J['input']>;
export type RequestInit<J extends Job> = MessageInitShape<J['input']>;
export type ResultOf<J extends Job> = ResultCase<MessageShape<J['output']>>;
export type ResultInit<J extends Job> = ResultCase<MessageInitShape<J['output']>>;

type ResultCase<Response> = Response extends { event?: infer Event }
  ? Event extends { case: 'result'; value: infer Result }
    ? Result
    : never
  : never;
