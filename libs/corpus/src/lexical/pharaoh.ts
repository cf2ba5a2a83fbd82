import { badInput } from '@macaronic/contracts';

const NOT_A_LINK = /(?<!\S)(?!\d+-\d+(?!\S))\S+/;

/** The places of two words, counted from 0. */
export type Link = readonly [source: number, target: number];

/** Such as `0-0 1-2`. */
export function formatLinks(links: readonly Link[]): string {
  return links.map(([source, target]) => `${source}-${target}`).join(' ');
}

/** Distinct, and in order. `place` is what a message calls the line. */
export function parseLinks(line: string, place: string): Link[] {
  const text = NOT_A_LINK.exec(line)?.[0];
  if (text) {
    const remedy = line.startsWith('# Sentence pair')
      ? "This is GIZA's A3 file: symmetrise it first, as Moses does for aligned.grow-diag-final-and."
      : 'Each line needs the links of one pair, such as 0-0 1-2, and nothing else.';
    throw badInput(`${place}: "${text.slice(0, 40)}" is not a link. ${remedy}`);
  }
  const places = line.match(/\d+/g) ?? [];
  const links: Link[] = [];
  for (let at = 0; at < places.length; at += 2) links.push([Number(places[at]), Number(places[at + 1])]);
  links.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return links.filter(([source, target], at) => source !== links[at - 1]?.[0] || target !== links[at - 1][1]);
}
