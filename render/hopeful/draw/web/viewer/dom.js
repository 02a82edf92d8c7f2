// Small helpers for the page's elements. Text is only ever set as text.

const NOTICE_MILLISECONDS = 8000;
let noticeTimer = 0;

/** @template {Element} T @param {string} id @param {new () => T} kind @returns {T} */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`the page lacks #${id}`);
  return found;
}

/** @param {string} id */
export function part(id) {
  return element(id, HTMLElement);
}

/**
 * Unchanged text is left alone, so that it stays selected and is not read out again.
 *
 * @param {string} id
 *
 * @param {string} text
 */
export function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** @param {string} tag @param {string} text @param {Partial<CSSStyleDeclaration>} style */
export function made(tag, text = "", style = {}) {
  const node = document.createElement(tag);
  node.textContent = text;
  Object.assign(node.style, style);
  return node;
}

/**
 * Say something for a few seconds.
 *
 * @param {string} text
 */
export function notify(text) {
  part("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => write("notice", ""), NOTICE_MILLISECONDS);
}
