import wabt from 'wabt';
import { BLOCK_BYTES, type Layout } from './layout.ts';

/**
 * Skip-gram with negative sampling, in WebAssembly SIMD. All the words of a window share one draw of negatives
 * (Ji et al. 2016), so a window is three small matrix products over rows that stay in the cache:
 *
 *     errors = rate · (labels − sigmoid(contexts · targetsᵀ))      [contexts, targets]
 *     contexts, targets = contexts + errors · targets, targets + errorsᵀ · contexts
 *
 * The module imports `env.memory` and exports `train(workspace, seed, rate)`, which learns from the workspace's batch.
 */
export async function compileKernel(layout: Layout): Promise<WebAssembly.Module> {
  const source = `(module
    (import "env" "memory" (memory ${layout.pages} ${layout.pages} shared))
    ${sampling(layout)} ${fourDots(layout)} ${addWeightedRows(layout)}
    ${computeErrors(layout)} ${applyErrors(layout)} ${train(layout)})`;
  const module = (await wabt()).parseWat('word2vec.wat', source, { threads: true });
  return WebAssembly.compile(new Uint8Array(module.toBinary({}).buffer));
}

const get = (name: string): string => `(local.get $${name})`;
const plus = (name: string, bytes: number): string => `(i32.add ${get(name)} (i32.const ${bytes}))`;
const advance = (name: string, bytes: number): string => `(local.tee $${name} ${plus(name, bytes)})`;
const splat = (value: number): string => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;
const times = (count: number, code: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => code(index)).join('\n');

/** a0+a1, a2+a3, b0+b1, b2+b3 */
const addPairs = (a: string, b: string): string => `(f32x4.add
  (i8x16.shuffle 0 1 2 3 8 9 10 11 16 17 18 19 24 25 26 27 ${get(a)} ${get(b)})
  (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31 ${get(a)} ${get(b)}))`;

/** Gives a linear congruential generator with Knuth's MMIX constants, and a draw from the alias table. */
function sampling({ rows, aliasTable }: Layout): string {
  return `
  (global $state (mut i64) (i64.const 0))
  (func $below (param $bound i32) (result i32)
    (global.set $state
      (i64.add (i64.mul (global.get $state) (i64.const 6364136223846793005)) (i64.const 1442695040888963407)))
    (i32.wrap_i64 (i64.shr_u
      (i64.mul (i64.shr_u (global.get $state) (i64.const 32)) (i64.extend_i32_u ${get('bound')})) (i64.const 32))))
  (func $drawNegative (result i32) (local $row i32) (local $entry i32)
    (local.set $entry (i32.shl (local.tee $row (call $below (i32.const ${rows}))) (i32.const 3)))
    (select ${get('row')} (i32.load offset=${aliasTable + 4} ${get('entry')})
      (i32.lt_u (call $below (i32.const -1)) (i32.load offset=${aliasTable} ${get('entry')}))))`;
}

/** row · other, for the four others whose addresses are listed at `others`. */
function fourDots({ rowBytes }: Layout): string {
  const product = (lane: number, half: number): string =>
    `(f32x4.mul ${get(`x${half}`)} (v128.load offset=${16 * half} (i32.add ${get(`other${lane}`)} ${get('at')})))`;
  return `
  (func $fourDots (param $row i32) (param $others i32) (result v128)
    (local $at i32) (local $x0 v128) (local $x1 v128)
    ${times(4, (lane) => `(local $other${lane} i32) (local $sum${lane} v128)`)}
    ${times(4, (lane) => `(local.set $other${lane} (i32.load offset=${4 * lane} ${get('others')}))`)}
    (loop $columns
      ${times(2, (half) => `(local.set $x${half} (v128.load offset=${16 * half} (i32.add ${get('row')} ${get('at')})))`)}
      ${times(4, (lane) => `(local.set $sum${lane} (f32x4.add ${get(`sum${lane}`)} (f32x4.add ${product(lane, 0)} ${product(lane, 1)})))`)}
      (br_if $columns (i32.lt_u ${advance('at', 32)} (i32.const ${rowBytes}))))
    (local.set $x0 ${addPairs('sum0', 'sum1')})
    (local.set $x1 ${addPairs('sum2', 'sum3')})
    ${addPairs('x0', 'x1')})`;
}

/** row += Σ weight · other, over the addresses listed from `others` to `end`, with weights `stride` bytes apart. */
function addWeightedRows({ rowBytes }: Layout): string {
  const parts = BLOCK_BYTES / 16;
  return `
  (func $addWeightedRows (param $row i32) (param $others i32) (param $end i32) (param $weights i32) (param $stride i32)
    (local $at i32) (local $entry i32) (local $other i32) (local $weightAt i32) (local $weight v128)
    ${times(parts, (part) => `(local $sum${part} v128)`)}
    (loop $blocks
      ${times(parts, (part) => `(local.set $sum${part} (v128.load offset=${16 * part} ${get('row')}))`)}
      (local.set $entry ${get('others')})
      (local.set $weightAt ${get('weights')})
      (loop $terms
        (local.set $other (i32.add (i32.load ${get('entry')}) ${get('at')}))
        (local.set $weight (v128.load32_splat ${get('weightAt')}))
        ${times(parts, (part) => `(local.set $sum${part} (f32x4.add ${get(`sum${part}`)} (f32x4.mul ${get('weight')} (v128.load offset=${16 * part} ${get('other')}))))`)}
        (local.set $weightAt (i32.add ${get('weightAt')} ${get('stride')}))
        (br_if $terms (i32.lt_u ${advance('entry', 4)} ${get('end')})))
      ${times(parts, (part) => `(v128.store offset=${16 * part} ${get('row')} ${get(`sum${part}`)})`)}
      (local.set $row ${plus('row', BLOCK_BYTES)})
      (br_if $blocks (i32.lt_u ${advance('at', BLOCK_BYTES)} (i32.const ${rowBytes})))))`;
}

/** Runs `code` for each context, whose list ends at `$end`, with `$context` and `$errors` at its entries. */
function eachContext({ errorRowBytes, workspace }: Layout, code: string): string {
  return `
    (local.set $context ${plus('workspace', workspace.contexts)})
    (local.set $errors ${plus('workspace', workspace.errors)})
    (loop $contexts
      ${code}
      (local.set $errors ${plus('errors', errorRowBytes)})
      (br_if $contexts (i32.lt_u ${advance('context', 4)} ${get('end')})))`;
}

/** The first target is the centre word. The sigmoids have a loop of their own, where their latencies overlap. */
function computeErrors(layout: Layout): string {
  const fours = layout.errorRowBytes / 16;
  const storeDots = (four: number): string => `
    (v128.store offset=${16 * four} ${get('errors')}
      (call $fourDots (i32.load ${get('context')}) ${plus('workspace', layout.workspace.targets + 16 * four)}))`;
  // exp(−x) is close to (1 − x/256)^256, which is eight squarings.
  const storeErrors = (four: number): string => `
    (local.set $exp (f32x4.sub ${splat(1)}
      (f32x4.mul (f32x4.pmin (v128.load offset=${16 * four} ${get('errors')}) ${splat(16)}) ${splat(1 / 256)})))
    ${times(8, () => `(local.set $exp (f32x4.mul ${get('exp')} ${get('exp')}))`)}
    (v128.store offset=${16 * four} ${get('errors')} (f32x4.mul (f32x4.splat ${get('rate')})
      (f32x4.sub (v128.const f32x4 ${four === 0 ? 1 : 0} 0 0 0) (f32x4.div ${splat(1)} (f32x4.add ${splat(1)} ${get('exp')})))))`;
  return `
  (func $computeErrors (param $workspace i32) (param $end i32) (param $rate f32)
    (local $context i32) (local $errors i32) (local $exp v128)
    ${eachContext(layout, times(fours, storeDots))}
    ${eachContext(layout, times(fours, storeErrors))})`;
}

/** The targets learn from copies of the contexts as they were: learning from the updated ones diverges. */
function applyErrors(layout: Layout): string {
  const { negatives, rowBytes, errorRowBytes } = layout;
  const { targets, contexts, errors, copies } = layout.workspace;
  const updateContext = `
    (local.set $row (i32.load ${get('context')}))
    ${times(rowBytes / 16, (part) => `(v128.store offset=${16 * part} ${get('copy')} (v128.load offset=${16 * part} ${get('row')}))`)}
    (i32.store ${get('context')} ${get('copy')})
    (local.set $copy ${plus('copy', rowBytes)})
    (call $addWeightedRows ${get('row')}
      ${plus('workspace', targets)} ${plus('workspace', targets + 4 * (negatives + 1))} ${get('errors')} (i32.const 4))`;
  const updateTarget = (target: number): string => `
    (call $addWeightedRows (i32.load offset=${targets + 4 * target} ${get('workspace')})
      ${plus('workspace', contexts)} ${get('end')} ${plus('workspace', errors + 4 * target)} (i32.const ${errorRowBytes}))`;
  return `
  (func $applyErrors (param $workspace i32) (param $end i32)
    (local $context i32) (local $errors i32) (local $row i32) (local $copy i32)
    (local.set $copy ${plus('workspace', copies)})
    ${eachContext(layout, updateContext)}
    ${times(negatives + 1, updateTarget)})`;
}

/** A batch is row numbers, with −1 before and after each sentence and −2 after the last of those. */
function train({
  window,
  negatives,
  rowBytes,
  inputs,
  outputs,
  workspace: { targets, contexts, batch },
}: Layout): string {
  const address = (table: number, row: string): string =>
    `(i32.add (i32.const ${table}) (i32.mul ${get(row)} (i32.const ${rowBytes})))`;
  const listContexts = (step: number): string => `
    (local.set $neighbour ${get('position')})
    (local.set $left ${get('reach')})
    (block $done (loop $next
      (br_if $done (i32.lt_s (local.tee $row (i32.load ${advance('neighbour', step)})) (i32.const 0)))
      (i32.store ${get('end')} ${address(inputs, 'row')})
      (local.set $end ${plus('end', 4)})
      (br_if $next ${advance('left', -1)})))`;
  const listNegative = (negative: number): string => `
    (loop $redraw (br_if $redraw (i32.eq (local.tee $row (call $drawNegative)) ${get('centre')})))
    (i32.store offset=${targets + 4 * (negative + 1)} ${get('workspace')} ${address(outputs, 'row')})`;
  return `
  (func (export "train") (param $workspace i32) (param $seed i32) (param $rate f32)
    (local $position i32) (local $centre i32) (local $reach i32) (local $neighbour i32) (local $left i32)
    (local $row i32) (local $end i32)
    (global.set $state (i64.extend_i32_u ${get('seed')}))
    (local.set $position ${plus('workspace', batch)})
    (loop $tokens
      (local.set $centre (i32.load ${advance('position', 4)}))
      (br_if $tokens (i32.eq ${get('centre')} (i32.const -1)))
      (if (i32.eq ${get('centre')} (i32.const -2)) (then return))
      (local.set $reach (i32.add (call $below (i32.const ${window})) (i32.const 1)))
      (local.set $end ${plus('workspace', contexts)})
      ${listContexts(-4)} ${listContexts(4)}
      (br_if $tokens (i32.eq ${get('end')} ${plus('workspace', contexts)}))
      (i32.store offset=${targets} ${get('workspace')} ${address(outputs, 'centre')})
      ${times(negatives, listNegative)}
      (call $computeErrors ${get('workspace')} ${get('end')} ${get('rate')})
      (call $applyErrors ${get('workspace')} ${get('end')})
      (br $tokens)))`;
}
