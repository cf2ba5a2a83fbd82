import { createRequire } from 'node:module';
import { WIDE } from '@macaronic/text';
import type { Jieba } from '@node-rs/jieba';

const HAN_RUN = /\p{Script=Han}+/gu;
const BEFORE_OTHER_WORD = new RegExp(`(?<=[${WIDE}])(?=[\\p{L}\\p{N}\\p{Surrogate}])(?![${WIDE}])`, 'gu');
const SPACE_BESIDE_WIDE = new RegExp(`(?<=[${WIDE}]) | (?=[${WIDE}])`, 'gu');

let jieba: Jieba | undefined;

export function isChinese(languageCode: string): boolean {
  return /^(zh|zho|chi|cmn|yue)($|[-_])/i.test(languageCode);
}

/** Puts a space before every word: `我用iPhone拍照。` gives ` 我 用 iPhone 拍照。`. */
export function cutChinese(text: string): string {
  return text.replace(BEFORE_OTHER_WORD, ' ').replace(HAN_RUN, (run) => {
    jieba ??= loadJieba();
    return ` ${jieba.cut(run, true).join(' ')}`;
  });
}

/** This replacement reverses the cutting, for text whose spaces are single. Those between other words stay. */
export const CHINESE_JOINING: readonly (readonly [RegExp, string])[] = [[SPACE_BESIDE_WIDE, '']];

/** Its dictionary takes time and memory that other languages should not pay for. */
function loadJieba(): Jieba {
  const require = createRequire(import.meta.url);
  const library = require('@node-rs/jieba') as { Jieba: typeof Jieba };
  return library.Jieba.withDict((require('@node-rs/jieba/dict') as { dict: Uint8Array }).dict);
}
