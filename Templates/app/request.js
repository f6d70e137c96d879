// Talks to the server. Every failure becomes an Error whose message says what to do.

import { isImperial, session } from "./session.js";

/** @typedef {Record<string, string | number | undefined>} Query */

const UNREACHABLE = "wend has stopped. Run “wend open” again, and use the page that it opens.";
const LOCKED_OUT = "This page lacks the key of this run. Open the whole address that “wend open” printed.";
const KEY_ITEM = "wend-key";

/**
 * The server puts its key after the `#` of the first address. It then goes into the browser's storage, which outlasts a
 * reload and belongs to this port alone. A cookie would be sent to every other server on this computer.
 */
const arrivedKey = /^#key=(\w+)$/.exec(location.hash)?.[1];
if (arrivedKey) {
  history.replaceState(null, "", "/");
  withStorage((storage) => storage.setItem(KEY_ITEM, arrivedKey));
}

/**
 * A browser that blocks storage throws. The page then works until it is reloaded.
 * @template Value
 * @param {(storage: Storage) => Value} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const key = () => withStorage((storage) => storage.getItem(KEY_ITEM)) ?? arrivedKey ?? "";

/**
 * @param {string} path
 * @param {Query} query
 */
function address(path, query = {}) {
  const all = {
    ...query,
    units: isImperial() ? "imperial" : "metric",
    reveal: session.revealsPrivatePlaces ? 1 : undefined,
  };
  const given = Object.entries(all).filter(([, value]) => value !== undefined);
  return `${path}?${given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&")}`;
}

/**
 * @param {number} status
 * @param {{error?: string} | null} body
 */
function refusal(status, body) {
  if (status === 401) return new Error(LOCKED_OUT);
  const message = body?.error ?? `wend answered with status ${status}. Look at the terminal in which it runs.`;
  return Object.assign(new Error(message), { status });
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function send(url, options) {
  const headers = { ...options?.headers, Authorization: `Bearer ${key()}` };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw refusal(response.status, await response.json().catch(() => null));
  return response;
}

/**
 * @param {string} path
 * @param {Query} [query]
 */
export async function get(path, query) {
  return (await send(address(path, query))).json();
}

/**
 * @param {string} path
 * @param {object} body
 * @param {RequestInit} [options]
 */
export async function post(path, body, options) {
  const headers = { "Content-Type": "application/json" };
  return (await send(address(path), { method: "POST", headers, body: JSON.stringify(body), ...options })).json();
}

/**
 * @param {string} path
 * @param {Query} query
 */
export async function download(path, query) {
  const response = await send(address(path, query));
  const name = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "wend-export";
  const remarks = decodeURIComponent(response.headers.get("Wend-Remarks") ?? "");
  return { name, remarks, content: await response.blob() };
}

/**
 * @param {string} path
 * @param {Query} query
 */
export async function getBytes(path, query) {
  return (await send(address(path, query))).blob();
}

/**
 * Streams a file from the disk. `fetch` would tell nothing of its progress.
 * @param {string} path
 * @param {File} file
 * @param {(fraction: number) => void} [onProgress]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function upload(path, file, onProgress, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address(path, { name: file.name }));
    request.setRequestHeader("Authorization", `Bearer ${key()}`);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress?.(event.loaded / (event.total || 1));
    request.onload = () => {
      if (request.status < 300) resolve(request.response);
      else reject(refusal(request.status, request.response));
    };
    request.onerror = () => reject(new Error(`${file.name} could not be read. If it is a folder, zip it first.`));
    request.onabort = () => reject(new Error("Cancelled."));
    signal?.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
