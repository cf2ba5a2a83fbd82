import { readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { create, type DescMessage, fromJsonString, type MessageInitShape, toJsonString } from '@bufbuild/protobuf';
import {
  badInput,
  DescribeModelRequestSchema,
  DescribeModelResponseSchema,
  type ErrorCode,
  MacaronicError,
  type TranslateTextsRequest,
  TranslateTextsRequestSchema,
  TranslateTextsResponseSchema,
} from '@macaronic/contracts';
import { type Access, Busy, isLoopback, TOKEN_WANTED } from '@macaronic/rpc';
import { TooLarge, type TranslationService } from './service.ts';

/** This is the same as gRPC's limit. */
const MAX_BODY_BYTES = 4 << 20;
const JSON_TYPE = 'application/json';
const EXAMPLE = '{"texts": ["Good morning."]}';

/** The build copies the page's folder beside this module. */
const PAGE_FILES = [
  ['/', 'index.html', 'text/html'],
  ['/page.css', 'page.css', 'text/css'],
  ['/page.js', 'page.js', 'text/javascript'],
];
const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

const STATUS: Record<ErrorCode, number> = {
  'bad-input': 400,
  failed: 422,
  'corrupt-artifact': 500,
  unavailable: 503,
  cancelled: 503,
  internal: 500,
};

/** This is bad input that only HTTP knows. */
class Refusal extends MacaronicError {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super('bad-input', message);
  }
}

interface Route {
  readonly method: 'GET' | 'POST';
  readonly type: string;
  answer(request: IncomingMessage, signal: AbortSignal): Promise<string>;
}

/** Gives the service as JSON, and the page. */
export async function httpListener(service: TranslationService, { admits }: Access): Promise<RequestListener> {
  const routes = await routesOf(service);

  function findRoute({ url = '', method, headers }: IncomingMessage): Route {
    // A page on any site could otherwise reach a server on loopback, through a name that it points there.
    if (!admits && !isLoopback((headers.host ?? '').replace(/:\d+$|[[\]]/g, '').toLowerCase())) {
      throw new Refusal(403, 'Call this server as localhost, or start it with MACARONIC_TOKEN.');
    }
    const route = routes.get(url.split('?')[0]);
    if (!route) throw new Refusal(404, 'There is no such path. Use POST /v1/translate, or GET /v1/model.');
    if (route.method !== (method === 'HEAD' ? 'GET' : method)) {
      throw new Refusal(405, `This path takes ${route.method}.`, { allow: route.method });
    }
    if (route.type === JSON_TYPE && admits && !admits(headers.authorization)) {
      throw new Refusal(401, TOKEN_WANTED, { 'www-authenticate': 'Bearer' });
    }
    return route;
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const send = (status: number, type: string, body: string, headers = {}): unknown =>
      response.writeHead(status, { ...HEADERS, ...headers, 'content-type': `${type}; charset=utf-8` }).end(body);
    try {
      const route = findRoute(request);
      send(200, route.type, await route.answer(request, gone.signal));
    } catch (thrown) {
      const error = MacaronicError.from(thrown);
      const [status, headers] = statusOf(error);
      send(status, JSON_TYPE, `${JSON.stringify({ code: error.code, message: error.message })}\n`, headers);
    }
  }

  return (request, response) => void respond(request, response);
}

async function routesOf(service: TranslationService): Promise<Map<string, Route>> {
  const routes = new Map<string, Route>();
  for (const [path, file, type] of PAGE_FILES) {
    const text = await readFile(new URL(`page/${file}`, import.meta.url), 'utf8');
    routes.set(path, { method: 'GET', type, answer: () => Promise.resolve(text) });
  }
  routes.set('/v1/model', {
    method: 'GET',
    type: JSON_TYPE,
    answer: async (_, signal) =>
      asJson(DescribeModelResponseSchema, await service.describeModel(create(DescribeModelRequestSchema), signal)),
  });
  routes.set('/v1/translate', {
    method: 'POST',
    type: JSON_TYPE,
    answer: async (request, signal) =>
      asJson(TranslateTextsResponseSchema, await service.translateTexts(await readRequest(request), signal)),
  });
  return routes;
}

async function readRequest(request: IncomingMessage): Promise<TranslateTextsRequest> {
  // A browser lets another site's page send other types without asking us.
  if (request.headers['content-type']?.split(';')[0].trim().toLowerCase() !== JSON_TYPE) {
    throw new Refusal(415, `Send the header "content-type: ${JSON_TYPE}".`);
  }
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) break;
    chunks.push(chunk);
  }
  // A client that is still sending reads no refusal until it has finished.
  request.resume();
  if (bytes > MAX_BODY_BYTES) throw new TooLarge(`more than ${MAX_BODY_BYTES >> 20} MiB`);
  try {
    const json = new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
    return fromJsonString(TranslateTextsRequestSchema, json);
  } catch (cause) {
    const reason = (cause as Error).message.replace(/macaronic\.v1\.TranslateTextsRequest\.?| from JSON/g, '');
    throw badInput(
      `The body must be UTF-8 JSON such as ${EXAMPLE}: ${reason.replace(/^cannot decode message : /, '').slice(0, 200)}`,
      cause,
    );
  }
}

function asJson<Schema extends DescMessage>(schema: Schema, message: MessageInitShape<Schema>): string {
  return `${toJsonString(schema, create(schema, message), { alwaysEmitImplicit: true })}\n`;
}

function statusOf(error: MacaronicError): [status: number, headers?: Record<string, string>] {
  if (error instanceof Refusal) return [error.status, error.headers];
  if (error instanceof Busy) return [429, { 'retry-after': '1' }];
  return [error instanceof TooLarge ? 413 : STATUS[error.code]];
}
