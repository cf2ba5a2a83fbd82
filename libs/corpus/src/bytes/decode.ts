import { TextDecoder } from 'node:util';
import { badInput } from '@macaronic/contracts';
import { smallChunks } from '@macaronic/formats';
import { peekForMarks } from './peek.ts';

const BYTE_ORDER_MARKS = [
  { mark: 'efbbbf', encoding: 'utf-8' },
  { mark: 'fffe', encoding: 'utf-16le' },
  { mark: 'feff', encoding: 'utf-16be' },
];
const MORE = { stream: true };

/** Thrown once all the text before the bad bytes has been yielded, so that the reader knows the line. */
export class InvalidBytes extends Error {
  readonly encoding: string;

  constructor(encoding: string) {
    super(`The bytes are not valid ${encoding}.`);
    this.encoding = encoding;
  }
}

/** Decodes strictly. A byte order mark overrides `encoding`, and is dropped. */
export async function* decode(source: AsyncIterable<Uint8Array>, encoding: string): AsyncIterable<string> {
  const marks = BYTE_ORDER_MARKS.map(({ mark }) => mark);
  const { head, bytes } = await peekForMarks(source, marks);
  const start = head.toString('hex', 0, 3);
  const label = BYTE_ORDER_MARKS.find(({ mark }) => start.startsWith(mark))?.encoding ?? encoding;
  // A decoder does not say where it failed, so a second one follows a chunk behind, to go through that chunk again.
  const decoder = strictDecoder(label);
  const follower = strictDecoder(label);
  for await (const chunk of smallChunks(bytes)) {
    if (!succeeds(() => decoder.decode(chunk, MORE))) {
      yield validStart(follower, chunk);
      throw new InvalidBytes(decoder.encoding);
    }
    yield follower.decode(chunk, MORE);
  }
  if (!succeeds(() => decoder.decode())) throw new InvalidBytes(decoder.encoding);
}

function strictDecoder(label: string): TextDecoder {
  try {
    return new TextDecoder(label, { fatal: true });
  } catch (error) {
    throw badInput(`"${label}" is not a known \`encoding\`. Use a name such as utf-8, windows-1252 or gbk.`, error);
  }
}

function validStart(decoder: TextDecoder, chunk: Uint8Array): string {
  let text = '';
  succeeds(() => chunk.forEach((byte) => (text += decoder.decode(Uint8Array.of(byte), MORE))));
  return text;
}

function succeeds(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
