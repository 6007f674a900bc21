/** The page's elements, and the text in them. */
export const element = (id) => document.getElementById(id);
/** Every text goes in through here, as text. */
export function say(id, text) {
    if (element(id).textContent !== text)
        element(id).textContent = text;
}
/** A new element, with texts and other elements in it. */
export function make(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}
