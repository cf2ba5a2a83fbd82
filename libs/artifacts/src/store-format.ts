import { badInput } from '@macaronic/contracts';

/** The record that holds the version of a store's layout, as a decimal number. */
export const FORMAT_RECORD = 'format-version';
export const STORE_FORMAT = 1;

export function checkStoreFormat(where: string, record: Uint8Array): void {
  const found = Number(Buffer.from(record).toString());
  if (found > STORE_FORMAT) {
    throw badInput(
      `The store ${where} has format version ${found}, but this macaronic reads up to ${STORE_FORMAT}. Upgrade it.`,
    );
  }
}
