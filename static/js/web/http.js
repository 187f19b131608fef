// Requests to the server. A failure throws an error whose message is fit to show.

// It is read each time, because signing in anywhere changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )citweb_csrf=([^;]*)/)?.[1] ?? "";

export class RequestError extends Error {
  // The status is 0 when no answer came.
  constructor(status, contentType, text) {
    let message = `The server could not do that (error ${status}). Try reloading the page.`;
    if (status === 0) message = "The server cannot be reached. Is citweb still running?";
    else if (contentType?.startsWith("text/plain")) message = text;
    super(message);
    this.status = status;
    // Asking again would not help.
    this.isRefusal = status >= 400 && status < 500;
  }
}

async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new RequestError(0);
  });
  if (response.ok) return response;
  throw new RequestError(response.status, response.headers.get("Content-Type"), await response.text());
}

export const get = (url) => request(url);

// The server refuses a multipart body with no parts, which is what a form without fields gives.
const isEmptyForm = (body) => body instanceof FormData && body.keys().next().done;

export const post = (url, body) =>
  request(url, { method: "POST", body: isEmptyForm(body) ? null : body, headers: { "X-CSRFToken": csrfToken() } });
