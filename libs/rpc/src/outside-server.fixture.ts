// A lexicon server as anyone could write it: it knows nothing of macaronic but the proto.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import grpc from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';

const PROTO = fileURLToPath(new URL('../../../protos/macaronic/v1/lexicon_source.proto', import.meta.url));

export function startOutsideServer(handlers, credentials = grpc.ServerCredentials.createInsecure()) {
  const server = new grpc.Server();
  server.addService(grpc.loadPackageDefinition(loadSync(PROTO)).macaronic.v1.LexiconSourceService.service, handlers);
  return new Promise((resolve, reject) =>
    server.bindAsync('127.0.0.1:0', credentials, (error, port) =>
      error ? reject(error) : resolve({ port, stop: () => server.forceShutdown() }),
    ),
  );
}

// As a program, it prints its port, and answers from a JSON file of { version, entries: { LANGUAGE: [...] } }.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const current = () => JSON.parse(readFileSync(process.argv[2], 'utf8'));
  const { port } = await startOutsideServer({
    getVersion: (_, answer) => answer(null, { version: current().version }),
    lookUp: ({ request: { sourceLanguage, words } }, answer) => {
      const { version, entries } = current();
      answer(null, { version, entries: entries[sourceLanguage]?.filter(({ source }) => words.includes(source)) });
    },
  });
  console.log(String(port));
}
