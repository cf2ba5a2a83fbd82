import { create } from '@bufbuild/protobuf';
import { type ErrorCode, MacaronicError } from './error.ts';
import { type Failure, FailureSchema } from './generated/index.ts';

export function toFailure(error: unknown): Failure {
  const { code, message, digest } = MacaronicError.from(error);
  return create(FailureSchema, { code, message, digest });
}

export function fromFailure({ code, message, digest }: Failure, cause?: unknown): MacaronicError {
  return new MacaronicError(code as ErrorCode, message, { digest: digest || undefined, cause });
}
