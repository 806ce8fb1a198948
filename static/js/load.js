// A request that fails with words for the user.

const REASONS = {
  400: "Reload the page and try again.",
  401: "Open the link that askwho serve printed.",
  404: "A correction or a rebuild may have removed it. Reload the page.",
};

export async function load(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is Askwho still running?");
  });
  if (response.ok) return response;
  throw new Error(REASONS[response.status] ?? `The server said “${response.statusText}”. Try again.`);
}
