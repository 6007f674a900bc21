/** The page as `tickwire watch` shows it: a recording, and the controls that steer it. */
import { element, say } from "./elements.js";
import { FreeCamera } from "./free-camera.js";
import { watchConnection } from "./notice.js";
import { paint } from "./paint.js";
const POLL_MS = 100;
/** About as many as a scrubber has room for. */
const MOST_MARKS = 400;
async function ask(route, options) {
    const response = await fetch(`/tickwire/watch/${route}`, options);
    if (!response.ok)
        throw new Error("this server is not showing a recording");
    return (await response.json());
}
const unsent = [];
/** One at a time, so that they arrive in order. Of a drag's seeks, only the latest waits. */
async function give(order) {
    if ("seek" in order && unsent.length > 1 && "seek" in unsent[unsent.length - 1])
        unsent.pop();
    if (unsent.push(order) > 1)
        return;
    for (; unsent.length > 0; unsent.shift()) {
        // The notice says so if the server has gone.
        await ask("order", { method: "POST", headers: { "tickwire-order": JSON.stringify(unsent[0]) } }).catch(() => undefined);
    }
}
function clock({ first, tickRate }, tick) {
    const tenths = Math.floor(((tick - first) * 10) / tickRate);
    return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
function showMarks(timeline) {
    const share = (tick) => (tick - timeline.first) / Math.max(1, timeline.last - timeline.first);
    const groups = new Map();
    for (const mark of timeline.marks) {
        const place = Math.round(share(mark.tick) * MOST_MARKS);
        groups.set(place, [...(groups.get(place) ?? []), mark]);
    }
    for (const marks of groups.values()) {
        const { tick } = marks[0];
        const title = `${clock(timeline, tick)} ${[...new Set(marks.map((mark) => mark.text))].join(", ")}`;
        const button = Object.assign(document.createElement("button"), { title, ariaLabel: title, tabIndex: -1 });
        button.style.left = `${share(tick) * 100}%`;
        // From a second before, to see it happen.
        button.onclick = () => give({ seek: tick - timeline.tickRate });
        element("marks").append(button);
    }
}
function listPlayers({ players, followed }) {
    const list = element("followed");
    const choices = [["Everything", ""], ...players.map(({ id, identity }) => [identity || `Player ${id}`, String(id)])];
    if (followed !== null && players.every(({ id }) => id !== followed))
        choices.push([`Player ${followed}, not here now`, String(followed)]);
    if (JSON.stringify(choices) !== JSON.stringify([...list.options].map(({ textContent, value }) => [textContent, value]))) {
        list.replaceChildren(...choices.map(([name, id]) => new Option(name, id)));
    }
    list.value = String(followed ?? "");
}
export async function watch(session) {
    const timeline = await ask("timeline");
    let playhead = await ask("status");
    let isScrubbing = false;
    const canvas = element("world");
    const camera = new FreeCamera(canvas);
    const scrubber = Object.assign(element("scrubber"), { min: timeline.first, max: timeline.last });
    const isFree = element("free-camera");
    document.body.classList.add("watching");
    element("playback").hidden = false;
    showMarks(timeline);
    element("play").onclick = () => give({ play: !playhead.playing });
    element("step-back").onclick = () => give({ step: false });
    element("step").onclick = () => give({ step: true });
    element("speed").onchange = () => give({ speed: Number(element("speed").value) });
    element("followed").onchange = () => {
        const { value } = element("followed");
        isFree.checked = value === "";
        camera.reset();
        void give({ follow: value === "" ? null : Number(value) });
    };
    isFree.onchange = () => camera.reset();
    scrubber.oninput = () => give({ seek: scrubber.valueAsNumber });
    scrubber.onpointerdown = () => (isScrubbing = true);
    addEventListener("pointerup", () => (isScrubbing = false));
    addEventListener("keydown", (event) => {
        const button = { Space: "play", ArrowLeft: "step-back", ArrowRight: "step" }[event.code];
        if (!button || event.target instanceof HTMLSelectElement || event.target === isFree)
            return;
        event.preventDefault();
        element(button).click();
    });
    // A focused button would otherwise be clicked by the space bar too.
    addEventListener("keyup", (event) => event.code === "Space" && event.target instanceof HTMLButtonElement && event.preventDefault());
    addEventListener("pagehide", () => session.close());
    const poll = async () => {
        playhead = await ask("status").catch(() => playhead);
        say("play", playhead.playing ? "Pause" : "Play");
        say("position", `${clock(timeline, playhead.tick)} / ${clock(timeline, timeline.last)}`);
        say("tick", `tick ${Math.floor(playhead.tick)}`);
        say("playback-problem", playhead.problem ? `It stops here: ${playhead.problem}` : "");
        if (unsent.length === 0) {
            if (!isScrubbing)
                scrubber.valueAsNumber = playhead.tick;
            element("speed").value = String(playhead.speed);
            listPlayers(playhead);
        }
        setTimeout(poll, POLL_MS);
    };
    void poll();
    const updateNotice = watchConnection(session);
    const frame = () => {
        session.update();
        updateNotice();
        say("notes", paint(canvas, session, [], isFree.checked ? camera.aim : undefined).join("\n"));
        requestAnimationFrame(frame);
    };
    frame();
}
