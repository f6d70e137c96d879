// Talks to the server. Every failure becomes an Error whose message says what to do.

import { isImperial, session } from "./session.js";

/** @typedef {Record<string, string | number | undefined>} Query */

const UNREACHABLE = "wend has stopped. Run “wend open” again, and use the page that it opens.";
const LOCKED_OUT = "This page belongs to an earlier run. Open the address that “wend open” printed.";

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
  return `${path}?${given.map(([key, value]) => `${key}=${encodeURIComponent(String(value))}`).join("&")}`;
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
  const response = await fetch(url, options).catch(() => {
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
