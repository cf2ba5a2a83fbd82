import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { aptDownload } from './apt.ts';
import { buildOnce } from './cache.ts';
import { unpackArchived } from './debian-archive.ts';
import { chooseLibtensorflow } from './libtensorflow.ts';
import { planMachine } from './machine.ts';
import { findProgram } from './programs.ts';
import { planRuntime, settleMachine } from './runtime.ts';
import { preloading } from './tensorflow-runtime.ts';

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'macaronic-setup-'));
  vi.stubEnv('XDG_CACHE_HOME', join(folder, 'cache'));
  for (const name of ['MACARONIC_LIBTENSORFLOW', 'MACARONIC_ENGINE', 'PIP_INDEX_URL']) vi.stubEnv(name, '');
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function touch(...paths) {
  for (const path of paths) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), '');
  }
}

function withPrograms(...names) {
  touch(...names.map((name) => `bin/${name}`));
  vi.stubEnv('PATH', join(folder, 'bin'));
}

test.each([
  ['darwin-arm64', ['c++', 'mamba'], /need linux-x64, and this is darwin-arm64/],
  ['linux-x64', ['mamba'], /C\+\+ compiler: install g\+\+/],
  ['linux-x64', ['c++'], /nothing to download TensorFlow's library with/],
])('on %s with %j, ONNX Runtime trains, and the user is told why', (platform, programs, why) => {
  withPrograms(...programs);
  expect(planMachine('auto', { gpus: [] }, platform)).toMatchObject({
    engine: 'onnx',
    precision: 'float32',
    why: expect.stringMatching(why),
  });
  expect(() => planRuntime(planMachine('tensorflow'), platform)).toThrow(
    platform === 'linux-x64' ? why : /auto or onnx/,
  );
  expect(existsSync(join(folder, 'cache'))).toBe(false);
});

test('ONNX Runtime stands in if the set-up of TensorFlow fails', async () => {
  withPrograms('c++', 'mamba');
  expect(planMachine().engine).toBe('tensorflow');
  expect(await settleMachine(() => {})).toMatchObject({
    engine: 'onnx',
    why: expect.stringContaining('Could not install'),
  });
});

test('a machine that ONNX Runtime has no build for is told what to do', () => {
  expect(() => planRuntime(planMachine('onnx'), 'darwin-x64')).toThrow(/this is darwin-x64.*container/);
});

test('a newer glibc gets libtensorflow as a process starts', () => {
  touch('tf/lib/libstdc++.so.6', 'tf/lib/libtensorflow.so.2');
  const preloaded = (glibc) =>
    preloading(join(folder, 'tf'), glibc)
      .LD_PRELOAD.split(':')
      .map((path) => basename(path));
  expect(['2.36', '2.41'].map(preloaded)).toEqual([['libstdc++.so.6'], ['libstdc++.so.6', 'libtensorflow.so.2']]);
});

test('a dead source of apt does not stop a download', async () => {
  withPrograms();
  mkdirSync(join(folder, 'bin'));
  writeFileSync(join(folder, 'bin/apt-get'), '#!/bin/sh\ncase "$*" in *update) echo 404 >&2; exit 100;; esac\n', {
    mode: 0o755,
  });
  const say = vi.fn();
  expect(existsSync(await aptDownload(['some'], say))).toBe(true);
  expect(say).toHaveBeenLastCalledWith(expect.stringContaining('404'));
});

test.runIf(findProgram('dpkg-deb'))(
  "a package from Debian's archive is checked and unpacked, with no program",
  async () => {
    touch('made/usr/share/a.txt');
    mkdirSync(join(folder, 'made/DEBIAN'));
    writeFileSync(join(folder, 'made/usr/share/a.txt'), 'Guten Tag');
    writeFileSync(
      join(folder, 'made/DEBIAN/control'),
      'Package: aa\nVersion: 1\nArchitecture: all\nMaintainer: -\nDescription: -\n',
    );
    execFileSync('dpkg-deb', ['-Zxz', '--build', join(folder, 'made'), join(folder, 'a.deb')]);
    const bytes = readFileSync(join(folder, 'a.deb'));
    const [sha1, sha256] = ['sha1', 'sha256'].map((name) => createHash(name).update(bytes).digest('hex'));
    const server = createServer(({ url }, response) =>
      response.writeHead(url === `/file/${sha1}` ? 200 : 404).end(bytes),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    withPrograms();
    vi.stubEnv('MACARONIC_DEBIAN_ARCHIVE', `http://127.0.0.1:${server.address().port}`);
    await expect(unpackArchived([{ name: 'aa', sha1, sha256: 'other' }])).rejects.toThrow('is not the package aa');
    expect(readFileSync(join(await unpackArchived([{ name: 'aa', sha1, sha256 }]), 'usr/share/a.txt'), 'utf8')).toBe(
      'Guten Tag',
    );
  },
);

test.each([
  [['pip'], false, /^tensorflow-cpu .* from PyPI/],
  [['pip'], true, /^tensorflow .* from PyPI/],
  [['mamba'], false, /=2\.19\.1 from conda-forge/],
  [['mamba'], true, /=cuda\* from conda-forge/],
])('with %j on the PATH, and a GPU: %s, libtensorflow comes from %s', (programs, forGpu, source) => {
  withPrograms(...programs);
  expect(chooseLibtensorflow(forGpu).description).toMatch(source);
});

test('a folder that the user names comes first, and must hold the library', () => {
  touch('tf/include/tensorflow/c/c_api.h');
  vi.stubEnv('MACARONIC_LIBTENSORFLOW', join(folder, 'tf'));
  expect(chooseLibtensorflow).toThrow(/has no lib\/libtensorflow\.so/);
  touch('tf/lib/libtensorflow.so');
  expect(chooseLibtensorflow().prefix).toBe(join(folder, 'tf'));
});

test.runIf(findProgram('tar'))(
  'an archive is downloaded once, and a failed download says what else to try',
  async () => {
    touch('tf/include/tensorflow/c/c_api.h', 'tf/lib/libtensorflow.so');
    const archive = execFileSync('tar', ['-cz', '-C', join(folder, 'tf'), '.']);
    const requests = [];
    const server = createServer(({ url }, response) =>
      response.writeHead(requests.push(url) === 1 ? 503 : 200).end(archive),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    vi.stubEnv('MACARONIC_LIBTENSORFLOW', `http://127.0.0.1:${server.address().port}/tf.tar.gz`);
    const source = chooseLibtensorflow();
    await expect(source.install()).rejects.toThrow(/status 503.*Install pip/);
    await source.install();
    await source.install();
    expect(requests).toHaveLength(2);
    expect(existsSync(join(source.prefix, 'lib/libtensorflow.so'))).toBe(true);
  },
);

test('of two builds at once, one runs', async () => {
  const target = join(folder, 'built');
  const build = vi.fn(async () => mkdirSync(target));
  await Promise.all([buildOnce(target, build), buildOnce(target, build)]);
  expect(build).toHaveBeenCalledTimes(1);
});
