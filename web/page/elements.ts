/** The page's elements, and the text in them. */

export const element = <T extends HTMLElement = HTMLInputElement>(id: string): T => document.getElementById(id) as T;

/** Every text goes in through here, as text. */
export function say(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** A new element, with texts and other elements in it. */
export function make<K extends keyof HTMLElementTagNameMap>(tag: K, ...children: (string | Node)[]): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
