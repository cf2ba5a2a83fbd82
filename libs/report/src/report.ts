import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { cleaningSection, examplesSection, lexiconSection } from './data-sections.ts';
import { html, Markup, section } from './markup.ts';
import type { ReportData, Results } from './results.ts';
import { scoresSection, translationsSection } from './score-sections.ts';
import { timeSection, trainingSection } from './training-sections.ts';
import { verdictOf, type Verdict } from './verdict.ts';

/** Gives report.html as one file, which may load nothing and run no script but its own. */
export async function renderReport(results: Results, data: ReportData): Promise<string> {
  const [style, ...scripts] = await Promise.all(
    [
      new URL('report-assets/report.css', import.meta.url),
      createRequire(import.meta.url).resolve('echarts/dist/echarts.min'),
      new URL('report-assets/report.js', import.meta.url),
    ].map((file) => readFile(file, 'utf8')),
  );
  // A browser hashes a script after it has turned every line ending into LF.
  const hashes = scripts.map((script) => createHash('sha256').update(script.replace(/\r\n?/g, '\n')).digest('base64'));
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src ${hashes.map((hash) => `'sha256-${hash}'`).join(' ')}`;
  const { tone, headline, detail, line } = data.failure ? failed(data.failure.message) : verdictOf(results);
  const pair = results.languages.join(' → ');
  const warnings = results.warnings.map((warning) => html`<li>${warning}</li>`);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${pair}: ${headline}</title>
        ${new Markup(`<style>${style}</style>`)}
      </head>
      <body>
        <header class="${tone}">
          <p class="note">macaronic · ${pair}</p>
          <h1>${headline}</h1>
          <p>${detail}</p>
          ${line && html`<p><code>${line}</code></p>`}
        </header>
        ${[
          warnings.length > 0 &&
            section(
              'Warnings',
              html`<ul>
                ${warnings}
              </ul>`,
            ),
          scoresSection(results),
          trainingSection(results, data),
          translationsSection(results),
          lexiconSection(results, data),
          examplesSection(data),
          cleaningSection(results),
          timeSection(results),
          scripts.map((script) => new Markup(`<script>${script}</script>`)),
        ]}
      </body>
    </html>`.text;
}

function failed(message: string): Verdict {
  const detail = `${message} What it finished is below, and is kept for the next run. It wrote no model.`;
  return { tone: 'bad', headline: 'The run failed', detail };
}
