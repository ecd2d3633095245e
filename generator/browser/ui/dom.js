// Builds elements. Text only ever goes in as text, so nothing that is typed can become markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  return furnished(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, string>} attributes @param {...Child} children */
export function svgElement(tag, attributes, ...children) {
  return furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @template {Element} Made @param {Made} made @param {Record<string, string>} attributes @param {Child[]} children */
function furnished(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** @param {ParentNode} parent @param {string} selector */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {Event} event @param {string} selector */
export function clicked(event, selector) {
  return /** @type {HTMLElement | null} */ (event.target instanceof Element ? event.target.closest(selector) : null);
}
