import { create } from '@bufbuild/protobuf';
import { ImportDictionaryRequestSchema, LexiconUnit, MapperService } from '@macaronic/contracts';
import { lexiconToTsv, readLexicon } from '@macaronic/formats';
import { jobVersion } from '@macaronic/jobs';
import { createTestContext } from '@macaronic/jobs/testing';
import { expect, test } from 'vitest';
import { importDictionary } from './import-dictionary.ts';

async function lexiconsOf(bytes, encoding) {
  await using context = await createTestContext();
  const file = { name: 'words.csv', content: await context.store.put(bytes) };
  const dictionary = { file, languages: { from: 'en', to: 'de' }, encoding };
  const { forward, backward, unit } = await importDictionary(
    create(ImportDictionaryRequestSchema, { dictionary, top: 2 }),
    context,
  );
  expect(unit).toBe(LexiconUnit.WORD);
  const rows = async (lexicon) =>
    lexiconToTsv(await readLexicon(context.store, lexicon), 'word')
      .replace(/\.?0+$/gm, '')
      .trim()
      .split('\n');
  return [await rows(forward), await rows(backward)];
}

test("golden output: a spreadsheet's words and phrases go both ways, whatever their case", async () => {
  const text =
    'Deutsch,English,weight\r\nKöter; Töle,dog,1\r\nHund,Dog,2\r\nHUND,dog,1\r\nEis,ice  cream; ice,\r\nKatze,dog,0\r\n';
  expect(jobVersion(MapperService.method.importDictionary)).toBe(2);
  expect(await lexiconsOf(Buffer.from(text, 'latin1'), 'windows-1252')).toEqual([
    ['dog\tHund\t0.75', 'dog\tKöter\t0.25', 'ice cream\tEis\t1', 'ice\tEis\t1'],
    ['Köter\tdog\t1', 'Töle\tdog\t1', 'Hund\tDog\t1', 'Eis\tice cream\t0.5', 'Eis\tice\t0.5'],
  ]);
});

test('logarithms are refused as weights', async () => {
  await expect(lexiconsOf(Buffer.from('dog\tHund\t-0.3'))).rejects.toThrow('words.csv gives "dog" the weight -0.3');
});
