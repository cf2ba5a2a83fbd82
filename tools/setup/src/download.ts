import { MacaronicError } from '@macaronic/contracts';
import type { RequestInit, Response } from 'undici';

/** Fetches through the proxy that `https_proxy`, `http_proxy` and `no_proxy` name, which Node's own `fetch` ignores. */
export async function fetchOutside(url: string, options: RequestInit): Promise<Response> {
  // This is slow to load, and most commands download nothing.
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const usesProxy = Object.entries(process.env).some(([name, value]) => /^https?_proxy$/i.test(name) && value);
  return fetch(url, { ...options, dispatcher: usesProxy ? new EnvHttpProxyAgent() : undefined });
}

/** Gives the answer to a request, or an error that ends with the `remedy`. */
export async function download(url: string, remedy: string, headers: Record<string, string> = {}): Promise<Response> {
  const refuse = (reason: string): never => {
    throw new MacaronicError('unavailable', `Could not download ${url} (${reason}). ${remedy}`);
  };
  const response = await fetchOutside(url, { headers }).catch(() => refuse('no connection'));
  return response.ok && response.body ? response : refuse(`HTTP status ${response.status}`);
}
