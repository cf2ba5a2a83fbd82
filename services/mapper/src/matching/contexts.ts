// word2vec gives all colours nearly one vector. Raw counts of their neighbours still tell them apart.
import { normalise, zeros, type Matrix } from '../matrix.ts';

/** The most frequent tokens are the contexts. */
export const CONTEXTS = 1500;
const WINDOW = 5;

/** Rows of the vectors, or −1 for a token that has none. */
export type Sentences = readonly Int32Array[];

/** The frequencies are smoothed, since a sample may miss a token. */
export function frequenciesIn(sentences: Sentences, rows: number): Float64Array {
  const counts = new Float64Array(rows).fill(0.5);
  for (const sentence of sentences) for (const row of sentence) if (row >= 0) counts[row]++;
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}

/** For each frequent token, these are the contexts that it counts as, with shares that sum to 1. */
export type Readings = readonly (readonly (readonly [context: number, share: number])[])[];

/** [rows, contexts], with rows of unit length. */
export function contextVectors(sentences: Sentences, rows: number, contexts: number, readings: Readings): Matrix {
  const counts = zeros(rows, contexts);
  for (const sentence of sentences) {
    sentence.forEach((neighbour, place) => {
      for (const [context, share] of readings[neighbour] ?? []) {
        for (let at = Math.max(0, place - WINDOW); at <= place + WINDOW && at < sentence.length; at++) {
          if (at !== place && sentence[at] >= 0) counts.values[sentence[at] * contexts + context] += share;
        }
      }
    });
  }
  counts.values.forEach((count, cell, values) => (values[cell] = Math.sqrt(count)));
  return normalise(counts, contexts);
}
