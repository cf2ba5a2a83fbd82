/* global AbortSignal, fetch */
// The page reaches its server through this. Every failure becomes a sentence for the user.

/** Calls our API. An error is `passing` if the same call may work later. */
export async function call(path, { body, token, seconds, signal }) {
  const deadline = AbortSignal.timeout(seconds * 1000);
  let response, answer;
  try {
    response = await fetch(path, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
      signal: AbortSignal.any([deadline, ...(signal ? [signal] : [])]),
    });
    answer = await response.json();
  } catch {
    // A proxy answers for a server that is down with a page of its own.
    const message = deadline.aborted
      ? `The server gave no answer in ${seconds} seconds.`
      : 'The server does not answer.';
    throw Object.assign(new Error(`${message} The page keeps trying.`), { passing: true });
  }
  if (response.ok) return answer;
  const { status } = response;
  const message = answer?.message ?? `The server answered with status ${status}.`;
  throw Object.assign(new Error(message), { status, passing: status === 429 || status >= 500 });
}
