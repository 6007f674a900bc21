/** Draws a game's sketch on a canvas. */
import { element } from "./elements.js";
import { showFault } from "./notice.js";
const GRID = 5;
/** The numbers that a picture starts with, and those of each figure or model. Each has its colour second. */
const FIGURES = { start: 3, length: 7 };
const MODELS = { start: 8, length: 12 };
let stage;
/** three.js is fetched by the first picture that has a camera. */
function paintModels({ player }, models, ghosts) {
    element("stage").hidden = models.length === 0;
    if (models.length === 0 || stage === "loading")
        return;
    if (stage)
        return stage.draw(models, ghosts);
    stage = "loading";
    import("./stage.js")
        .then(({ Stage }) => (stage = new Stage(element("stage"), (mesh) => player.triangles?.(mesh) ?? new Float64Array())))
        .catch((error) => showFault("Cannot draw", `This game is in 3D, which needs WebGL 2. ${String(error)}`));
}
function rows(numbers, { start, length }) {
    return Array.from({ length: Math.max(0, numbers.length - start) / length }, (_, at) => numbers.subarray(start + at * length, start + (at + 1) * length));
}
function unpack(picture) {
    const { numbers, texts, models = new Float64Array() } = picture;
    picture.free();
    return { numbers, texts, models };
}
/** `drawn` has what the view and the earlier layers have, and gains this one's. */
function outlines({ picture, colour }, drawn, isFlat) {
    const { numbers, models } = unpack(picture);
    const all = isFlat ? rows(numbers, FIGURES) : rows(models, MODELS);
    if (colour === undefined)
        return all;
    const fresh = all.filter((row) => !drawn.has(String(row)));
    fresh.forEach((row) => drawn.add(String(row)));
    return fresh.map((row) => row.fill(colour, 1, 2));
}
function figures(pen, all, texts, scale, isGhost) {
    for (const [kind, colour, x, y, a, b, c] of all) {
        pen.fillStyle = pen.strokeStyle = `#${colour.toString(16).padStart(8, "0")}`;
        pen.save();
        pen.translate(x * scale, -y * scale);
        pen.beginPath();
        if (kind === 0)
            pen.arc(0, 0, Math.abs(a) * scale, 0, 2 * Math.PI);
        if (kind === 1) {
            pen.rotate(-c);
            pen.rect(-a * scale, -b * scale, 2 * a * scale, 2 * b * scale);
        }
        if (kind === 2) {
            pen.lineWidth = c * scale;
            pen.moveTo(0, 0);
            pen.lineTo((a - x) * scale, (y - b) * scale);
        }
        if (kind === 3 && !isGhost)
            pen.fillText(texts.shift() ?? "", 0, 4);
        if (isGhost || kind === 2)
            pen.stroke();
        else
            pen.fill();
        pen.restore();
    }
}
/** Returns the sketch's notes. */
export function paint(canvas, session, layers, aim) {
    const pen = canvas.getContext("2d");
    if (!pen)
        return [];
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const { numbers, texts, models } = unpack(session.player.picture(false));
    aim?.(numbers, models);
    const isFlat = models.length === 0;
    const shown = rows(numbers, FIGURES);
    const drawn = new Set(layers.length === 0 ? [] : (isFlat ? shown : rows(models, MODELS)).map(String));
    const ghosts = layers.flatMap((layer) => outlines(layer, drawn, isFlat));
    paintModels(session, models, ghosts);
    const scale = Math.min(width, height) / numbers[2];
    const left = width / 2 - numbers[0] * scale;
    const top = height / 2 + numbers[1] * scale;
    const pitch = GRID * scale * Math.ceil(numbers[2] / 60);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = "#172036";
    for (let x = left % pitch; isFlat && x < width; x += pitch)
        pen.fillRect(x, 0, 1, height);
    for (let y = top % pitch; isFlat && y < height; y += pitch)
        pen.fillRect(0, y, width, 1);
    pen.translate(left, top);
    pen.font = "12px system-ui, sans-serif";
    pen.textAlign = "center";
    figures(pen, shown, texts, scale, false);
    pen.globalAlpha = 0.8;
    pen.lineWidth = 1.5;
    if (isFlat)
        figures(pen, ghosts, [], scale, true);
    return texts;
}
/** Draws some series, newest at the right. With no `top`, each is against its own peak. */
export function graph(canvas, series, top) {
    const pen = canvas.getContext("2d");
    if (!pen)
        return;
    pen.reset();
    pen.lineWidth = 3;
    for (const [colour, values] of series) {
        const peak = (top ?? Math.max(1, ...values)) * 1.15;
        pen.beginPath();
        values.forEach((value, at) => pen.lineTo(canvas.width - (values.length - 1 - at) * 12, (canvas.height - 3) * (1 - value / peak)));
        pen.strokeStyle = colour;
        pen.stroke();
    }
}
