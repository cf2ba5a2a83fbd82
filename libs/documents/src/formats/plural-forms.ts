import { pluralFormula } from '@macaronic/corpus';
import { COUNTS, pluralRulesOf } from '../plurals.ts';

/** English counts in this way. */
export const TWO_FORMS = 'nplurals=2; plural=(n != 1);';

const FEW = 'n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)';
const HEADERS = [
  'nplurals=1; plural=0;',
  TWO_FORMS,
  'nplurals=2; plural=(n > 1);',
  'nplurals=2; plural=(n%10 != 1 || n%100 == 11);',
  'nplurals=2; plural=(n%10==4 || n%10==6 || n%10==9);',
  'nplurals=2; plural=(n>1 && (n<11 || n>99));',
  'nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);',
  'nplurals=3; plural=(n==0 ? 0 : n==1 ? 1 : 2);',
  'nplurals=3; plural=(n<=1 ? 0 : n<=10 ? 1 : 2);',
  'nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);',
  `nplurals=3; plural=(n==1 ? 0 : ${FEW} ? 1 : 2);`,
  `nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : ${FEW} ? 1 : 2);`,
  'nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>=1 && n%100<=19) ? 1 : 2);',
  'nplurals=3; plural=(n%100>=11 && n%100<=19 || n%10==0 ? 2 : n%10==1 ? 0 : 1);',
  'nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);',
  'nplurals=4; plural=(n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>=3 && n<=19 ? 2 : 3);',
  'nplurals=4; plural=(n%10==1 ? 0 : n%10==2 ? 1 : n%20==0 ? 2 : 3);',
  'nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4);',
  'nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n==0 || (n%100>=3 && n%100<=10) ? 2 : n%100>=11 && n%100<=19 ? 3 : 4);',
  'nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5);',
  'nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);',
];

/** Finds the Plural-Forms header that groups the counts just as the Unicode CLDR does for a language. */
export function pluralFormsOf(language: string): string | undefined {
  const rules = pluralRulesOf(language);
  if (!rules) return undefined;
  const grouping = (formOf: (count: number) => unknown): string =>
    COUNTS.map(formOf)
      .map((form, _, forms) => forms.indexOf(form))
      .join();
  const wanted = grouping((count) => rules.select(count));
  return HEADERS.find((header) => grouping(pluralFormula(header, language)!) === wanted);
}
