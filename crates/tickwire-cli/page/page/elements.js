/** The page's elements, and the text in them. */
export const element = (id) => document.getElementById(id);
/** Every text goes in through here, as text. */
export function say(id, text) {
    if (element(id).textContent !== text)
        element(id).textContent = text;
}
