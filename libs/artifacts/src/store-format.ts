import { checkVersion } from '@macaronic/contracts';

/** This is the record that holds the version of a store's layout, as a decimal number. */
export const FORMAT_RECORD = 'format-version';
export const STORE_FORMAT = 1;

export function checkStoreFormat(where: string, record: Uint8Array): void {
  checkVersion(`The store ${where}`, Number(Buffer.from(record).toString()), STORE_FORMAT);
}
