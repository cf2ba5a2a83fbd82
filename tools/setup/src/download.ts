import { MacaronicError } from '@macaronic/contracts';

/** Gives the answer to a request, or an error that ends with the `remedy`. */
export async function download(url: string, remedy: string, headers: Record<string, string> = {}): Promise<Response> {
  const refuse = (reason: string): never => {
    throw new MacaronicError('unavailable', `Could not download ${url} (${reason}). ${remedy}`);
  };
  const response = await fetch(url, { headers }).catch(() => refuse('no connection'));
  return response.ok && response.body ? response : refuse(`HTTP status ${response.status}`);
}
