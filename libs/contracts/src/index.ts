export * from './error.ts';
export * from './job.ts';
export * from './generated/macaronic/v1/common_pb.ts';
export * from './generated/macaronic/v1/embedder_pb.ts';
export * from './generated/macaronic/v1/evaluator_pb.ts';
export * from './generated/macaronic/v1/mapper_pb.ts';
export * from './generated/macaronic/v1/tokenizer_pb.ts';
