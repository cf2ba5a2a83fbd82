import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, checkVersion, type Artifact } from '@macaronic/contracts';

const LEXICON_VERSION = 1;

export interface Translation {
  target: string;
  probability: number;
}

/** Source tokens in frequency order, each with its best translation first. */
export type Lexicon = Map<string, Translation[]>;

interface StoredLexicon {
  kind: 'lexicon';
  version: number;
  rows: [source: string, translations: Translation[]][];
}

export function putLexicon(store: ArtifactStore, lexicon: Lexicon): Promise<Artifact> {
  const stored: StoredLexicon = { kind: 'lexicon', version: LEXICON_VERSION, rows: [...lexicon] };
  return store.put(Buffer.from(JSON.stringify(stored)));
}

export async function readLexicon(store: ArtifactStore, artifact: Artifact): Promise<Lexicon> {
  const stored = JSON.parse(new TextDecoder().decode(await store.read(artifact))) as StoredLexicon;
  if (stored.kind !== 'lexicon') throw badInput('This is not a macaronic lexicon.');
  checkVersion('The lexicon', stored.version, LEXICON_VERSION);
  return new Map(stored.rows);
}

/** Lines of source, target and probability. Sub-words are spelled as in WordPiece: " play", "ing" → play, ##ing. */
export function lexiconToTsv(lexicon: Lexicon, unit: 'word' | 'subword'): string {
  const spell = unit === 'word' ? visible : spellSubword;
  const lines = [...lexicon].flatMap(([source, translations]) =>
    translations.map(({ target, probability }) => `${spell(source)}\t${spell(target)}\t${probability.toFixed(6)}\n`),
  );
  return lines.join('');
}

export function spellSubword(token: string): string {
  return token.startsWith(' ') ? visible(token.slice(1) || ' ') : `##${visible(token)}`;
}

/** A token of white space would break its line or leave its cell blank, so it is spelled by code point. */
function visible(token: string): string {
  return token.replace(
    token.trim() === '' ? /\s/g : /[\t\r\n]/g,
    (space) => `<U+${space.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
  );
}
