import type { LineTranslation } from '@macaronic/transformer';

export const LINE_BREAK = /\r?\n/g;

/** Makes one translation of those of `source`'s lines, with its line breaks. The score is the mean of its lines'. */
export function joinLines(lines: readonly LineTranslation[], source: string): LineTranslation {
  if (lines.length === 1) return lines[0];
  const breaks = source.match(LINE_BREAK) ?? [];
  const sum = (value: (line: LineTranslation) => number): number => lines.reduce((all, line) => all + value(line), 0);
  const scored = Math.max(1, lines.filter(({ score }) => score !== 0).length);
  const ranks = lines.reduce((most, { nBest }) => Math.max(most, nBest.length), 0);
  const nBest = Array.from({ length: ranks }, (_, rank) => {
    const choose = ({ nBest }: LineTranslation): LineTranslation['nBest'][0] => nBest[Math.min(rank, nBest.length - 1)];
    return {
      text: lines.map((line, index) => choose(line).text + (breaks[index] ?? '')).join(''),
      score: sum((line) => choose(line).score) / scored,
    };
  });
  return {
    ...nBest[0],
    nBest,
    split: lines.some(({ split }) => split),
    placeholders: sum(({ placeholders }) => placeholders),
    intact: sum(({ intact }) => intact),
    damaged: lines.some(({ damaged }) => damaged),
    terms: sum(({ terms }) => terms),
    missedTerms: lines.flatMap(({ missedTerms }) => missedTerms),
  };
}
