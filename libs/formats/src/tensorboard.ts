// TensorBoard's event files: TFRecords of TensorFlow's Event message.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

const CASTAGNOLI = 0x82f63b78;
const CHECKSUM_MASK = 0xa282ead8;

/** TensorBoard reads the files that have "tfevents" in their names. */
export const EVENT_FILE = 'events.out.tfevents.macaronic';

/** Every file begins with this record. */
export function encodeEventHeader(): Uint8Array {
  return record(event().tag(3, WireType.LengthDelimited).string('brain.Event:2').finish());
}

/** Writes one record that holds each defined scalar under its tag. */
export function encodeScalars(step: number, scalars: Readonly<Record<string, number | undefined>>): Uint8Array {
  const writer = event().tag(2, WireType.Varint).int64(step).tag(5, WireType.LengthDelimited).fork();
  for (const [name, value] of Object.entries(scalars)) {
    if (value === undefined) continue;
    writer.tag(1, WireType.LengthDelimited).fork();
    writer.tag(1, WireType.LengthDelimited).string(name).tag(2, WireType.Bit32).float(Math.fround(value)).join();
  }
  return record(writer.join().finish());
}

function event(): BinaryWriter {
  return new BinaryWriter().tag(1, WireType.Bit64).double(Date.now() / 1000);
}

function record(message: Uint8Array): Uint8Array {
  const length = new BinaryWriter().fixed64(message.length).finish();
  return new BinaryWriter().raw(length).fixed32(checksum(length)).raw(message).fixed32(checksum(message)).finish();
}

/** Gives TensorFlow's masked CRC-32C. Node has only the other polynomial. */
function checksum(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CASTAGNOLI : 0);
  }
  return (((~crc >>> 15) | (~crc << 17)) + CHECKSUM_MASK) >>> 0;
}
