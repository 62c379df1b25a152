// What the other scripts share. weft joins all of them in name order into one file, which the page
// loads before its body: modules would not load from file://.
/* exported BOOK_SCRIPT, onReady, word, make, iconButton, closestTo, elementAt */
"use strict";

const BOOK_SCRIPT = /** @type {HTMLScriptElement} */ (document.currentScript);

/** @param {() => void} start */
function onReady(start) {
  document.addEventListener("DOMContentLoaded", start);
}

/**
 * A word in the page's language, from the script's data attributes in page.html.
 * @param {string} key
 */
function word(key) {
  return BOOK_SCRIPT.getAttribute(`data-${key}`) ?? key;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} name of both its icon and its word
 * @param {() => void} action
 */
function iconButton(name, action) {
  const label = word(name);
  const button = make("button", { type: "button", class: `icon ${name}`, "aria-label": label });
  button.title = label;
  button.addEventListener("click", action);
  return button;
}

/**
 * The element that matches `selector` at or around an event's target.
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function closestTo(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * The element of this page that an address such as "#fig-x" names.
 * @param {string | null} address
 */
function elementAt(address) {
  if (!address?.startsWith("#")) return null;
  try {
    return document.getElementById(decodeURIComponent(address.slice(1)));
  } catch {
    return null; // a stray "%" in an address that the author typed
  }
}
