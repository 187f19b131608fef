// Websockets that open again when they close.

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 5000;

export function keepOpen(path, { onOpen, onMessage, onClose }) {
  let retry = FIRST_RETRY_MS;
  function open() {
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    socket.onopen = onOpen;
    socket.onmessage = (event) => {
      retry = FIRST_RETRY_MS;
      onMessage(event);
    };
    socket.onclose = (event) => {
      onClose?.(event);
      setTimeout(open, retry);
      retry = Math.min(2 * retry, LAST_RETRY_MS);
    };
  }
  open();
}

// For a socket that only says that something changed. Anything may have while there was none.
export const listen = (path, onNews) => keepOpen(path, { onOpen: () => onNews(), onMessage: onNews });
