/** Shows how to play, for a keyboard and mouse or for fingers: whichever was used last. */
import { element, say } from "./elements.js";
/** Makes an element work a key while it is pressed. */
function pressing(target, { player }, code) {
    if (code === null)
        return target;
    target.onpointerdown = (event) => {
        target.setPointerCapture(event.pointerId);
        player.key(code, true);
    };
    target.onlostpointercapture = () => player.key(code, false);
    target.oncontextmenu = (event) => event.preventDefault();
    return target;
}
function listControls(session, controls) {
    element("controls").replaceChildren();
    element("buttons").replaceChildren();
    const [left, right] = JSON.parse(session.player.touch_controls?.() ?? "[[], []]");
    say("left-half", left.length ? `Drag: ${left.join(", ")}` : "");
    say("right-half", right.length ? `Touch: ${right.join(", ")}` : "");
    for (const [action, how, code] of controls) {
        const chip = Object.assign(document.createElement("span"), { textContent: `${action}: ${how}` });
        element("controls").append(pressing(chip, session, code));
        if (code === null || right.includes(action))
            continue;
        const button = Object.assign(document.createElement("button"), { textContent: action });
        element("buttons").append(pressing(button, session, code));
    }
}
export function showControls(session) {
    let shown = "";
    const refresh = () => {
        const controls = session.player.controls();
        if (controls !== shown)
            listControls(session, JSON.parse(controls));
        shown = controls;
    };
    refresh();
    // A Luau game's controls can change as it is reloaded.
    setInterval(refresh, 500);
    const useTouch = (isTouch) => {
        element("touch").hidden = !isTouch;
        element("controls").hidden = isTouch;
    };
    useTouch(matchMedia("(pointer: coarse)").matches);
    // On release, so that what a finger is holding does not vanish beneath it.
    addEventListener("pointerup", (event) => useTouch(event.pointerType !== "mouse"));
    addEventListener("keydown", () => useTouch(false));
}
