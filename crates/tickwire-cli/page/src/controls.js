/** Works a game's actions by their bindings. It needs the game's own wasm. */
/** Listens to the keyboard, and to the mouse and touches on `surface`. Call `steer` before each update. */
export function bindControls({ player }, surface) {
    const onKey = (event) => {
        const isDown = event.type === "keydown";
        if (isDown && event.target instanceof HTMLInputElement && ["text", "password", "search"].includes(event.target.type))
            return;
        if (/^(Space|Arrow)/.test(event.code))
            event.preventDefault();
        player.key(event.code, isDown);
    };
    const fingers = new Set();
    const onPointer = (event) => {
        if (event.pointerType === "mouse") {
            const isCaptured = document.pointerLockElement === surface;
            // Where the browser refuses to capture the mouse, a drag still turns the view.
            if (event.type === "pointerdown" && !isCaptured && player.looks?.())
                Promise.resolve(surface.requestPointerLock?.()).catch(() => { });
            if (event.type === "pointermove" && (isCaptured || event.buttons))
                player.move_mouse?.(event.movementX, event.movementY);
            player.point(event.offsetX, event.offsetY);
            player.key("Mouse0", (event.buttons & 1) !== 0);
            player.key("Mouse2", (event.buttons & 2) !== 0);
            return;
        }
        if (event.type === "pointerdown")
            fingers.add(event.pointerId);
        else if (event.type !== "pointermove")
            fingers.delete(event.pointerId);
        player.touch(event.pointerId, event.offsetX, event.offsetY, fingers.has(event.pointerId));
    };
    addEventListener("keydown", onKey);
    addEventListener("keyup", onKey);
    addEventListener("blur", () => player.release_all());
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"])
        surface.addEventListener(type, onPointer);
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.style.touchAction = "none";
    return { controls: JSON.parse(player.controls()), steer: () => player.steer(surface.clientWidth, surface.clientHeight) };
}
