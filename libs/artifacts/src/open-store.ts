import { FolderStore } from './folder-store.ts';
import type { Store, StoreLocation } from './store.ts';

export async function openStore(location: StoreLocation): Promise<Store> {
  if ('folder' in location) return new FolderStore(location.folder);
  // A run on one machine does not pay for loading the S3 client.
  const { S3Store } = await import('./s3-store.ts');
  return S3Store.open(location);
}
