/* global AbortController, clearTimeout, document, fetch, location, performance, setTimeout */
// Whatever comes from the user or the model is set as textContent, never as HTML.

const PAUSE_MS = 250;
const SHOWN_TRANSLATIONS = 4;

const part = (id) => document.getElementById(id);

let model, direction, timer;
let request = new AbortController();

function element(tag, content, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[content].flat());
  return made;
}

async function call(path, body, signal) {
  const token = part('token').value.trim();
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(path, {
    method: body ? 'POST' : 'GET',
    headers,
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error('The server does not answer.');
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.message), { status: response.status });
  return answer;
}

function languageName(code) {
  try {
    return new Intl.DisplayNames('en', { type: 'language' }).of(code);
  } catch {
    // A recipe may call its languages anything.
    return code;
  }
}

/** The flag "term" has no note here, since the missing terms are named. */
const FLAG_NOTES = {
  number: 'The numbers are not those of the source.',
  placeholder: 'A placeholder, tag or URL did not come through intact.',
  copy: 'The translation is a copy of the source.',
  repetition: 'The translation repeats itself.',
  length: 'The translation is much longer or shorter than the source.',
  unreadable: 'The model cannot read most of the text, so it was left as it is.',
};

function showNotes(notes) {
  part('notes').replaceChildren(...notes.filter(Boolean).map((note) => element('li', note)));
}

function showTranslation({ text = '', alternatives = [], split, flags = [], missedTerms = [] }, figures = '') {
  part('result').ariaBusy = 'false';
  part('translation').textContent = text;
  part('figures').textContent = figures;
  part('others').hidden = alternatives.length === 0;
  part('alternatives').replaceChildren(
    ...alternatives.map(({ text, score }) =>
      element('li', [
        element('span', text, { dir: 'auto', lang: direction.to }),
        element('span', score.toFixed(2), { className: 'score' }),
      ]),
    ),
  );
  showNotes([
    split && 'A line was too long for the model, and was translated in pieces.',
    ...flags.map((flag) => FLAG_NOTES[flag]),
    missedTerms.length > 0 && `Glossary terms that are missing: ${missedTerms.join(', ')}.`,
  ]);
}

function showCommand(body) {
  const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
  const token = part('token').value ? ' -H "authorization: Bearer $MACARONIC_TOKEN"' : '';
  part('command').textContent =
    `curl ${new URL('v1/translate', location.href)}${token} --json ${quoted(JSON.stringify(body))}`;
}

async function translate() {
  request.abort();
  const { signal } = (request = new AbortController());
  const text = part('source').value;
  const body = { texts: [text], to: direction.to };
  part('count').textContent = `${[...text].length.toLocaleString('en')} / ${model.maxCharacters.toLocaleString('en')}`;
  part('call').hidden = !text.trim();
  if (!text.trim()) return showTranslation({});
  showCommand(body);
  part('result').ariaBusy = 'true';
  const began = performance.now();
  try {
    const nBest = Math.min(SHOWN_TRANSLATIONS, model.defaultBeam);
    const [result] = (await call('v1/translate', { ...body, nBest }, signal)).translations;
    showTranslation(result, `score ${result.score.toFixed(2)} · ${Math.round(performance.now() - began)} ms`);
  } catch (error) {
    if (signal.aborted) return;
    showTranslation({});
    showNotes([error.message]);
  }
}

function choose(chosen) {
  direction = chosen;
  part('from').textContent = languageName((part('source').lang = chosen.from));
  part('to').textContent = languageName((part('translation').lang = chosen.to));
  part('source').focus();
  void translate();
}

async function connect() {
  try {
    model = await call('v1/model');
  } catch (error) {
    part('sign-in').hidden = error.status !== 401;
    return showNotes([error.status === 401 ? part('token').value && 'That is not the token.' : error.message]);
  }
  part('sign-in').hidden = true;
  part('translator').hidden = false;
  part('swap').hidden = model.directions.length < 2;
  const facts = [
    `model ${model.weightsDigest.slice(0, 8)}`,
    `beam ${model.defaultBeam}`,
    model.lowercase && 'lower case',
  ];
  part('about').textContent = facts.filter(Boolean).join(' · ');
  choose(model.directions[0]);
}

part('source').addEventListener('input', () => {
  clearTimeout(timer);
  timer = setTimeout(translate, PAUSE_MS);
});
part('swap').addEventListener('click', () => {
  part('source').value = part('translation').textContent;
  choose(model.directions.find((other) => other !== direction));
});
part('sign-in').addEventListener('submit', (event) => {
  event.preventDefault();
  void connect();
});
await connect();
