// The tab's line to the server: its socket or, for a long message or without a socket, a POST.
// It emits project:news when something may have changed, and project:access with an HTTP status.

import { emit } from "../web/dom.js";
import { post, RequestError } from "../web/http.js";
import { keepOpen } from "../web/socket.js";

// Even in the widest characters, this fits the server's limit.
const SOCKET_CHARACTERS = 300_000;
// A close code is this plus an HTTP status.
const CLOSED = 4000;
const LOSSES = { 401: "You are signed out.", 404: "This project is no longer there for you." };

const tab = Math.random().toString(36).slice(2);
const waiting = new Map();
let socket = null;
let lastId = 0;
// Why the server closed the socket. A POST would only be refused as well.
let loss = null;

export const isConnected = () => socket !== null;

// Every message is safe to send twice. A socket that takes longer than `patience` may be dead.
export async function ask(message, patience) {
  const id = ++lastId;
  const text = JSON.stringify({ ...message, id, tab });
  const reply = socket && text.length < SOCKET_CHARACTERS ? await overSocket(id, text, patience) : {};
  if ("answer" in reply) return reply.answer;
  const error = reply.error ?? (loss && { status: loss, message: LOSSES[loss] });
  if (error) throw new RequestError(error.status, "text/plain", error.message);
  return overHttp(text);
}

function overSocket(id, text, patience) {
  const used = socket;
  return new Promise((resolve) => {
    waiting.set(id, resolve);
    used.send(text);
    if (!patience) return;
    setTimeout(() => {
      if (!waiting.has(id)) return;
      forgetSocket();
      used.close();
    }, patience);
  });
}

async function overHttp(text) {
  try {
    const { answer } = await (await post("message/", text)).json();
    emit("project:access", 200);
    return answer;
  } catch (error) {
    if (error.status in LOSSES) emit("project:access", error.status);
    throw error;
  }
}

function forgetSocket() {
  socket = null;
  waiting.forEach((resolve) => resolve({}));
  waiting.clear();
}

keepOpen(`${location.pathname}live/`, {
  onMessage({ data, target }) {
    if (data !== "changed") {
      const reply = JSON.parse(data);
      waiting.get(reply.id)?.(reply);
      waiting.delete(reply.id);
      return;
    }
    // The first of these says that the visitor is let in.
    if (socket !== target) {
      [socket, loss] = [target, null];
      emit("project:access", 200);
      emit("project:connected");
    }
    emit("project:news");
  },
  onClose({ code }) {
    loss = code - CLOSED in LOSSES ? code - CLOSED : null;
    forgetSocket();
    if (loss) emit("project:access", loss);
  },
});
