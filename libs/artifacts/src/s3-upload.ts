import { open } from 'node:fs/promises';
import { tolerate, type S3Client } from './s3-client.ts';

/** An upload holds one part in memory. With S3's 10,000 parts, this allows artifacts of 156 GiB. */
const PART_BYTES = 16 << 20;

/** Uploads a file. Each part is retried on its own, and an upload that fails leaves no parts in the bucket. */
export async function uploadFile(
  client: S3Client,
  bucketName: string,
  objectName: string,
  path: string,
): Promise<void> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const read = async (position: number): Promise<Buffer> =>
      (await file.read({ buffer: Buffer.alloc(Math.min(PART_BYTES, size - position)), position })).buffer;
    if (size <= PART_BYTES) {
      const bytes = await read(0);
      await client.withRetries(() => client.putObject(bucketName, objectName, bytes));
      return;
    }
    const uploadID = await client.withRetries(() => client.initiateNewMultipartUpload(bucketName, objectName, {}));
    try {
      const parts: { part: number; etag: string }[] = [];
      for (let position = 0; position < size; position += PART_BYTES) {
        const bytes = await read(position);
        const part = { bucketName, objectName, uploadID, partNumber: parts.length + 1, headers: {} };
        parts.push(await client.withRetries(() => client.uploadPart(part, bytes)));
      }
      await client.withRetries(async () => {
        const completed = await client
          .completeMultipartUpload(bucketName, objectName, uploadID, parts)
          .catch(tolerate('NoSuchUpload'));
        // An earlier request may have completed it, though its answer was lost.
        if (!completed) await client.statObject(bucketName, objectName);
      });
    } catch (error) {
      await client.abortMultipartUpload(bucketName, objectName, uploadID).catch(() => {});
      throw error;
    }
  } finally {
    await file.close();
  }
}
