/* global AbortController, clearTimeout, getSelection, navigator, sessionStorage, setTimeout */
import { call } from './server.js';
import { part, showCommand, showDirection, showProblem, showStale, showTranslations } from './view.js';

const PAUSE_MS = 250;
/** The page asks this often whether the server is there, and what it offers. */
const CHECK_MS = 2000;
const CHECK_SECONDS = 5;
/** A translation may take this long, and a second more for each hundred characters. */
const TRANSLATION_SECONDS = 10;
const SHOWN_TRANSLATIONS = 4;

/** Each direction has its own text and terms, which outlast a swap and a reload. */
const saved = load();
let model, pause, nextCheck;
let request = new AbortController();
/** The last call failed in a way that may pass. */
let mustRetry = false;

function load() {
  try {
    return { inputs: {}, ...JSON.parse(sessionStorage.getItem('macaronic')) };
  } catch {
    return { inputs: {} };
  }
}

function save() {
  try {
    sessionStorage.setItem('macaronic', JSON.stringify(saved));
  } catch {
    // A browser may refuse storage, and the page works without it.
  }
}

function inputOf({ from, to }) {
  saved.inputs[`${from} ${to}`] ??= { text: '', terms: '', typed: false };
  return saved.inputs[`${from} ${to}`];
}

function readTerms(text) {
  return text.split('\n').flatMap((line, index) => {
    const [, source, target] = /^([^=\t]*)[=\t](.*)$/.exec(line)?.map((side) => side.trim()) ?? [];
    if (source && target) return [{ source, target }];
    if (!line.trim()) return [];
    throw new Error(`Line ${index + 1} of your terms needs the form "term = its translation".`);
  });
}

async function translate() {
  clearTimeout(pause);
  request.abort();
  request = new AbortController();
  const { signal } = request;
  const { text, terms } = inputOf(saved.direction);
  const characters = [...text].length;
  const limit = model.maxCharacters;
  part('count').textContent = `${characters.toLocaleString('en')} / ${limit.toLocaleString('en')}`;
  mustRetry = false;
  try {
    if (characters > limit)
      throw new Error(`The text has ${characters} characters, and the limit is ${limit}. Translate it in parts.`);
    const lines = text.split('\n');
    const glossary = readTerms(terms);
    const body = {
      texts: lines.length <= model.maxTexts ? lines : [text],
      ...saved.direction,
      ...(glossary.length > 0 && { glossary }),
    };
    showCommand(text.trim() && body);
    showStale(true);
    const nBest = lines.length === 1 ? Math.min(SHOWN_TRANSLATIONS, model.defaultBeam) : 1;
    const seconds = TRANSLATION_SECONDS + Math.floor(characters / 100);
    const options = { body: { ...body, nBest }, token: part('token').value.trim(), seconds, signal };
    showTranslations(text.trim() ? (await call('v1/translate', options)).translations : []);
    showProblem();
  } catch (error) {
    if (signal.aborted) return;
    mustRetry = error.passing || error.status === 401;
    showStale(false);
    showProblem(error.message);
  }
}

function choose({ from, to }) {
  saved.direction = { from, to };
  save();
  showDirection(model.directions, saved.direction);
  const { text, terms } = inputOf(saved.direction);
  if (part('source').value !== text) part('source').value = text;
  if (part('terms').value !== terms) part('terms').value = terms;
  void translate();
}

/** Takes up whatever the server now offers. If the direction is gone, its text moves to the first that is left. */
function adopt(offered) {
  model = offered;
  const { direction } = saved;
  const kept = model.directions.find(({ from, to }) => from === direction?.from && to === direction?.to);
  const [first] = model.directions;
  if (direction && !kept && !inputOf(first).typed)
    Object.assign(inputOf(first), { text: inputOf(direction).text, typed: true });
  part('source').placeholder = `Type or paste some text${model.lowercase ? '. The model writes in lower case.' : ''}`;
  choose(kept ?? first);
}

async function check() {
  try {
    const offered = await call('v1/model', { token: part('token').value.trim(), seconds: CHECK_SECONDS });
    const isFirst = part('workspace').hidden;
    part('sign-in').hidden = true;
    part('workspace').hidden = false;
    if (mustRetry || JSON.stringify(offered) !== JSON.stringify(model)) adopt(offered);
    if (isFirst) part('source').focus();
  } catch (error) {
    mustRetry = true;
    if (error.status === 401) {
      part('sign-in').hidden = false;
      return showProblem(part('token').value && 'That is not the token.');
    }
    showProblem(error.message);
  }
  clearTimeout(nextCheck);
  nextCheck = setTimeout(check, CHECK_MS);
}

function onInput(change) {
  Object.assign(inputOf(saved.direction), change);
  save();
  request.abort();
  showStale(true);
  clearTimeout(pause);
  pause = setTimeout(translate, PAUSE_MS);
}

part('source').addEventListener('input', ({ target }) => onInput({ text: target.value, typed: target.value !== '' }));
part('terms').addEventListener('input', ({ target }) => onInput({ terms: target.value }));
part('directions').addEventListener('change', ({ target }) => choose(model.directions[target.selectedIndex]));
part('swap').addEventListener('click', () => {
  const reverse = { from: saved.direction.to, to: saved.direction.from };
  // The translation becomes the new input, but never in place of what the user typed.
  if (!inputOf(reverse).typed && !part('copy').disabled) inputOf(reverse).text = part('translation').textContent;
  showTranslations([]);
  choose(reverse);
});
part('copy').addEventListener('click', async () => {
  try {
    await navigator.clipboard.writeText(part('translation').textContent);
    part('copy').textContent = 'Copied';
  } catch {
    // A page that is not served over TLS or from this machine has no clipboard.
    getSelection().selectAllChildren(part('translation'));
    part('status').textContent = 'The translation is selected. Press Ctrl+C to copy it.';
  }
});
part('sign-in').addEventListener('submit', (event) => {
  event.preventDefault();
  void check();
});
await check();
