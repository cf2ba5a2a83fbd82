// `npm run bench:lexicon -- SOURCE TARGET LEXICON...` says how often each lexicon's best translation is right.
// Few languages have a dictionary of inflected forms, so it makes one by aligning a large parallel text.
import { allLines, openFile, parseLinks, readLines } from '@macaronic/corpus';
import { macaronic } from './command.ts';
import { Workspace } from './workspace.ts';

/** A word with fewer links than this is not judged. */
const MIN_LINKS = 5;
/** A translation is right if it has this share of a word's links, and more than one. */
const MIN_SHARE = 0.1;
/** Two words that share this many first letters count as forms of one word. */
const STEM_LETTERS = 5;

const read = (path: string): Promise<string[]> => allLines(readLines(openFile(path), path));
const wordsOf = (line: string): string[] => line.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
const stemOf = (word: string): string => word.slice(0, STEM_LETTERS);

/** Gives, for each source word, every target word that it is linked to, once for each link. */
async function linkedWords(sourceFile: string, targetFile: string): Promise<Map<string, string[]>> {
  await using workspace = await Workspace.create();
  const sources = (await read(sourceFile)).map(wordsOf);
  const targets = (await read(targetFile)).map(wordsOf);
  const write = (name: string, sentences: string[][]): Promise<string> =>
    workspace.write(
      name,
      sentences.map((words) => words.join(' ')),
    );
  const lines = macaronic('align', await write('source', sources), await write('target', targets)).split('\n');
  const linked = new Map<string, string[]>();
  sources.forEach((words, pair) => {
    for (const [from, to] of parseLinks(lines[pair], `line ${pair + 1}`)) {
      if (!linked.has(words[from])) linked.set(words[from], []);
      linked.get(words[from])!.push(targets[pair][to]);
    }
  });
  return linked;
}

function rightTranslations(links: string[]): string[] {
  if (links.length < MIN_LINKS) return [];
  const counts = new Map<string, number>();
  for (const word of links) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > 1 && count >= MIN_SHARE * links.length).map(([word]) => word);
}

/** A lexicon file lists each word's best translation first. */
async function bestTranslations(file: string): Promise<Map<string, string>> {
  const rows = (await read(file)).map((row) => row.toLowerCase().split('\t'));
  return new Map(rows.reverse().map(([source, target]) => [source, target]));
}

const [sourceFile, targetFile, ...lexiconFiles] = process.argv.slice(2);
if (lexiconFiles.length === 0) throw new Error('Name a file of sources, a file of their translations, and lexicons.');
const dictionary = Array.from(await linkedWords(sourceFile, targetFile), ([word, links]) => ({
  word,
  right: rightTranslations(links),
})).filter(({ right }) => right.length > 0);

console.log(`The dictionary has ${dictionary.length} words.`);
for (const file of lexiconFiles) {
  const best = await bestTranslations(file);
  const judged = dictionary.filter(({ word }) => best.has(word));
  const percentRight = (fold: (word: string) => string): string => {
    const hits = judged.filter(({ word, right }) => right.map(fold).includes(fold(best.get(word)!)));
    return ((100 * hits.length) / judged.length).toFixed(1);
  };
  console.log(
    `${file} has ${judged.length} of them: ${percentRight((word) => word)}% right, ${percentRight(stemOf)}% by stem.`,
  );
}
