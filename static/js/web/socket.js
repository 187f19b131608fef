// The project's websocket. A message only says that something changed.

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10000;

export function listen(path, onNews, retry = FIRST_RETRY_MS) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
  socket.onmessage = onNews;
  socket.onopen = () => {
    retry = FIRST_RETRY_MS;
    // Anything may have happened while there was no socket.
    onNews();
  };
  socket.onclose = () => {
    setTimeout(listen, retry, path, onNews, Math.min(2 * retry, LAST_RETRY_MS));
  };
}
