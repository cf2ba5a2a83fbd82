// A SentencePiece model is a protobuf message. Only its pieces, their scores and its algorithm are read.
import { BinaryReader } from '@bufbuild/protobuf/wire';
import { badInput } from '@macaronic/contracts';

const MODEL = { piece: 1, trainer: 2 };
const PIECE = { text: 1, score: 2, type: 3 };
const TRAINER = { algorithm: 3 };
const NORMAL_PIECE = 1;
const BPE = 2;

export interface SentencePiece {
  readonly isBpe: boolean;
  /** These are in the order of their ids. For BPE, a higher score means an earlier merge. */
  readonly pieces: readonly { text: string; score: number; isNormal: boolean }[];
}

/** Reads a SentencePiece model, which messages call `name`. */
export function readSentencePiece(bytes: Uint8Array, name: string): SentencePiece {
  const pieces: SentencePiece['pieces'][number][] = [];
  let isBpe = false;
  const readPiece = (message: Uint8Array): void => {
    const piece = { text: '', score: 0, isNormal: true };
    readFields(message, {
      [PIECE.text]: (reader) => (piece.text = reader.string()),
      [PIECE.score]: (reader) => (piece.score = reader.float()),
      [PIECE.type]: (reader) => (piece.isNormal = reader.int32() === NORMAL_PIECE),
    });
    pieces.push(piece);
  };
  try {
    readFields(bytes, {
      [MODEL.piece]: (reader) => readPiece(reader.bytes()),
      [MODEL.trainer]: (reader) =>
        readFields(reader.bytes(), { [TRAINER.algorithm]: (inner) => (isBpe = inner.int32() === BPE) }),
    });
    if (pieces.length === 0) throw new RangeError('It has no pieces.');
  } catch (cause) {
    throw badInput(`${name} is cut short or is not a SentencePiece model. Copy the parent again.`, cause);
  }
  return { isBpe, pieces };
}

function readFields(message: Uint8Array, handlers: Record<number, (reader: BinaryReader) => unknown>): void {
  const reader = new BinaryReader(message);
  while (reader.pos < reader.len) {
    const [field, wireType] = reader.tag();
    if (field in handlers) handlers[field](reader);
    else reader.skip(wireType);
  }
}
