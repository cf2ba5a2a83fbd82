import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createFileRegistry, createRegistry, fromJson } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema } from '@bufbuild/protobuf/wkt';
import { file_macaronic_v1_common as common, MacaronicError } from '@macaronic/contracts';
import { handle } from './stage.ts';

// A stage that does what a test tells it to. It is described here to keep it out of the published protos.
const fields = (...specs) =>
  specs.map(([name, type, extra], index) => ({
    name,
    number: index + 1,
    ...(type.startsWith('.') ? { type: 'TYPE_MESSAGE', typeName: type } : { type: `TYPE_${type.toUpperCase()}` }),
    ...extra,
  }));
const UNKEYED = { options: { '[macaronic.v1.unkeyed]': true } };
const method = (name, job) => ({
  name,
  inputType: '.probe.Request',
  outputType: '.probe.Response',
  serverStreaming: true,
  options: { '[macaronic.v1.job]': job },
});

export function probeService(version = 1) {
  const file = {
    name: 'probe.proto',
    package: 'probe',
    syntax: 'proto3',
    dependency: [common.proto.name],
    messageType: [
      {
        name: 'Request',
        field: fields(
          ['action', 'string'],
          ['text', 'string'],
          ['input', '.macaronic.v1.Artifact'],
          ['rate', 'float'],
          ['nested', '.probe.Request'],
          ['log', 'string', UNKEYED],
        ),
      },
      { name: 'Result', field: fields(['text', 'string'], ['made', '.macaronic.v1.Artifact'], ['pid', 'uint32']) },
      {
        name: 'Response',
        oneofDecl: [{ name: 'event' }],
        field: fields(
          ['progress', '.macaronic.v1.Progress', { oneofIndex: 0 }],
          ['result', '.probe.Result', { oneofIndex: 0 }],
        ),
      },
    ],
    service: [
      {
        name: 'ProbeService',
        method: [
          method('Act', { version }),
          method('ActOnDevice', { version, usesDevice: true }),
          method('ActOnce', { version, retiresProcess: true }),
        ],
      },
    ],
  };
  const proto = fromJson(FileDescriptorProtoSchema, file, { registry: createRegistry(common) });
  const imports = [common, ...common.dependencies];
  return createFileRegistry(proto, (name) => imports.find((known) => known.proto.name === name)).getService(
    'probe.ProbeService',
  );
}

export const Probe = probeService();

/** The lines that the jobs given this `log` have written, each split into its words. */
export function logged(log, word) {
  const lines = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [];
  return lines.map((line) => line.split(' ')).filter(([first]) => first === word);
}

export function isRunning(pid) {
  try {
    return !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

const ACTIONS = {
  echo: ({ text }) => text,
  environment: ({ text }) => process.env[text] ?? '',
  shout: async ({ input }, { store }) =>
    Buffer.from(await store.read(input))
      .toString()
      .toUpperCase(),
  peek: async ({ input }, { store }) => {
    for await (const chunk of store.open(input)) return JSON.parse(Buffer.from(chunk).toString());
  },
  throw: ({ text }) => {
    throw new MacaronicError(text, `Thrown as ${text}.`);
  },
  crash: () => {
    console.error('the last words');
    process.exit(3);
  },
  spin: () => {
    for (;;);
  },
  wait: async ({ log, text }) => {
    while (!existsSync(`${log}.go`)) await sleep(20);
    return text;
  },
  chatter: (_, { progress }) => {
    for (let done = 1; done <= 100_000; done++) progress({ activity: 'chattering', done, total: 100_000 });
    return 'said';
  },
  // Counts, with a checkpoint every five steps and on an abort, until the file `LOG.go` exists.
  count: async ({ log, text }, { store, signal, progress, lastCheckpoint, saveCheckpoint }) => {
    const checkpoint = await lastCheckpoint();
    let step = checkpoint ? parseInt(Buffer.from(await store.read(checkpoint)).toString()) : 0;
    appendFileSync(log, `resume ${step}\n`);
    while (!existsSync(`${log}.go`)) {
      await sleep(20);
      appendFileSync(log, `step ${++step}\n`);
      progress({ activity: 'counting', done: step });
      const { aborted } = signal;
      if (aborted || step % 5 === 0) await saveCheckpoint(await store.put(Buffer.from(`${step} of ${text}`)));
      if (aborted) throw signal.reason;
    }
    return text;
  },
};

async function act(request, context) {
  if (request.log) appendFileSync(request.log, `start ${process.pid} ${process.ppid}\n`);
  const text = await ACTIONS[request.action](request, context);
  return { text, made: await context.store.put(Buffer.from(text)), pid: process.pid };
}

export const probeStage = Probe.methods.map((job) => handle(job, act));
