import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { launchBrowser, openPage } from '@macaronic/setup/browser';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createToyProject, TOY_RECIPE } from '../cli.fixture.ts';

const MARKUP = `</script><img src="x" onerror="document.title='run'"><script>document.title='run'</script>`;
const { macaronic, path, remove } = createToyProject(
  `${TOY_RECIPE}compare: { baseline: { pretrain: { objective: none } } }\n`,
);
let browser;

beforeAll(async () => {
  // It becomes an example of cleaning, and the worst translation's source and reference.
  writeFileSync(path('mono.aa'), `${MARKUP} repeated\n`.repeat(2) + readFileSync(path('mono.aa'), 'utf8'));
  appendFileSync(path('test.aa'), `${MARKUP} aab\n`);
  appendFileSync(path('test.bb'), `<i>${'未'.repeat(2000)}</i>\n`);
  browser = await launchBrowser();
  const { status, stderr } = await macaronic(['run', 'recipe.yaml', '--out', 'out']);
  expect(status, stderr).toBe(0);
}, 400_000);
afterAll(async () => (await browser?.close(), remove()));

async function open(folder) {
  const url = pathToFileURL(path(folder, 'report.html')).href;
  const { page, requests, errors } = await openPage(browser, url);
  const charts = await page.locator('[data-chart]').count();
  expect(await page.locator('[data-chart] svg:has(path)').count()).toBe(charts);
  expect({ requests, errors }).toEqual({ requests: [url], errors: [] });
  return { page, charts, section: (title) => page.locator(`section:has(h2:text-is("${title}"))`) };
}

test('the report opens with the verdict, draws every chart and loads nothing', async () => {
  const { page, charts, section } = await open('out');
  const [main, baseline] = JSON.parse(readFileSync(path('out/results.json'), 'utf8')).systems;
  const gain = main.test.bleu.score - baseline.test.bleu.score;
  expect(await page.locator('h1').textContent()).toBe(`Pre-training helped, by ${gain.toFixed(1)} BLEU`);
  // Two of scores, two of pre-training, three of fine-tuning, the mapped spaces and the time.
  expect(charts).toBe(9);
  expect(await section('Scores').innerText()).toMatch(
    new RegExp(`main.*${main.test.bleu.score.toFixed(2)} ± .*100% of 4`),
  );
  expect(await section('Pre-training examples').locator('td .switched').count()).toBeGreaterThan(3);
});

test('markup in the data stays text', async () => {
  const { page, section } = await open('out');
  expect(await section('Text').innerText()).toContain(MARKUP);
  expect(await section('Translations').innerText()).toContain(MARKUP);
  expect(await page.locator('img, section script').count()).toBe(0);
  expect(await page.title()).toMatch(/^aa → bb/);
});

test('the lexicon can be searched', async () => {
  const { page } = await open('out');
  const shown = page.locator('#lexicon tbody tr:visible');
  const all = await shown.count();
  await page.getByRole('searchbox').fill(' AAB ');
  const found = await shown.allInnerTexts();
  expect(found.length).toBeGreaterThan(0);
  expect(found.length).toBeLessThan(all / 4);
  expect(found.filter((row) => !row.includes('aab'))).toEqual([]);
  await page.getByRole('searchbox').fill('zzz');
  expect(await page.getByText('No entry of this sample matches').isVisible()).toBe(true);
});

test('a failed run leaves a report of the cause and of what it finished', async () => {
  const failed = await macaronic(['run', 'recipe.yaml', '--out', 'failed', '--set', 'finetune.learningRate=1e30']);
  expect(failed).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/diverged.*\nThe report is failed.report\.html/),
  });
  const { page, section } = await open('failed');
  expect(await page.locator('header').innerText()).toMatch(/The run failed\s+Training diverged/);
  expect(await section('Lexicon').innerText()).toContain('The mapping is healthy');
  expect(existsSync(path('failed/results.json'))).toBe(false);
});

test("markup in a file's name stays text in a failed run's report", async () => {
  writeFileSync(path('<img src=x>.tsv'), 'alone\n');
  await macaronic(['run', 'recipe.yaml', '--out', 'named', '--set', 'lexicon={ file: <img src=x>.tsv }']);
  const { page } = await open('named');
  expect(await page.locator('header').innerText()).toContain('<img src=x>.tsv');
});
