import { expect, test } from 'vitest';
import { decodeSafetensors, encodeSafetensors } from './safetensors.ts';

const FORMAT = { kind: 'weights', version: 1 };
const tensors = new Map([
  ['bytes', { shape: [3], values: Uint8Array.of(1, 2, 3) }],
  ['matrix', { shape: [1, 2], values: Float32Array.of(1, -2) }],
  ['empty', { shape: [0], values: new Int32Array() }],
]);
const file = encodeSafetensors(FORMAT, { tensors, metadata: { note: 'é' } });

test('a file is a length, a JSON header and little-endian data with no gaps', () => {
  const length = Number(Buffer.from(file).readBigUInt64LE());
  const header = JSON.parse(Buffer.from(file.subarray(8, 8 + length)).toString());
  expect(header.matrix).toEqual({ dtype: 'F32', shape: [1, 2], data_offsets: [0, 8] });
  expect(header.__metadata__).toEqual({ note: 'é', kind: 'weights', version: '1' });
  expect(Buffer.from(file.subarray(8 + length)).toString('hex')).toBe('0000803f000000c0010203');
});

test.each([0, 1])('tensors come back, from a buffer at offset %i', (offset) => {
  const shifted = Uint8Array.of(...Array(offset).fill(0), ...file).subarray(offset);
  expect(decodeSafetensors(FORMAT, shifted).tensors).toEqual(tensors);
});

test.each([
  [file.subarray(0, -1), /cut short/],
  [Buffer.from('version https://git-lfs.github.com/spec/v1'), /not safetensors/],
  [encodeSafetensors({ kind: 'snapshot', version: 1 }, { tensors, metadata: {} }), /not a macaronic weights file/],
  [encodeSafetensors({ ...FORMAT, version: 2 }, { tensors, metadata: {} }), /version 2.*Upgrade/],
])('a damaged, foreign or newer file is refused (%#)', (bytes, message) => {
  expect(() => decodeSafetensors(FORMAT, bytes)).toThrow(message);
});
