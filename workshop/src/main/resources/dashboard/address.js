// The token, the topic and the group live in the address, so each tab has its own, and a reload keeps them.

const fields = () => new URLSearchParams(location.hash.slice(1));

export const chosen = (name) => fields().get(name) ?? "";

export function choose(name, value) {
  if (chosen(name) === value) return;
  const all = fields();
  all.set(name, value);
  history.replaceState(null, "", `#${all}`);
}

/** Gives the server's answer, or its refusal in words. */
export async function ask(path, method = "GET") {
  try {
    const headers = { Authorization: `Bearer ${encodeURIComponent(chosen("token"))}` };
    const answer = await fetch(path, { method, headers, signal: AbortSignal.timeout(method === "GET" ? 4000 : 30000) });
    return answer.ok ? { text: await answer.text() } : { refusal: await answer.text() };
  } catch (failure) {
    return failure.name === "TimeoutError"
      ? { refusal: "The dashboard does not answer. Waiting for it." }
      : { refusal: "The dashboard has stopped. Start it again, and open the address that it prints." };
  }
}
