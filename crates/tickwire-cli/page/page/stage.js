/** Draws a sketch's models with three.js. */
import { addDaylight, FURTHEST, litMaterial } from "./daylight.js";
import * as three from "./three.js";
/** The numbers of a camera, of a model and of a triangle. */
const CAMERA = 8;
const MODEL = 12;
const TRIANGLE = 10;
/** A mesh that has not been drawn for this many frames is forgotten. */
const KEPT_FRAMES = 600;
/** A model with a radius of this many metres is scenery. */
const SCENERY_RADIUS = 10;
function geometryOf(triangles) {
    const corners = new Float32Array((triangles.length / TRIANGLE) * 9);
    const colours = new Float32Array(corners.length);
    const colour = new three.Color();
    for (let at = 0; at * TRIANGLE < triangles.length; at++) {
        corners.set(triangles.subarray(at * TRIANGLE, at * TRIANGLE + 9), at * 9);
        colour.setHex(triangles[at * TRIANGLE + 9] >>> 8);
        for (const corner of [0, 3, 6])
            colour.toArray(colours, at * 9 + corner);
    }
    const geometry = new three.BufferGeometry();
    geometry.setAttribute("position", new three.BufferAttribute(corners, 3));
    geometry.setAttribute("color", new three.BufferAttribute(colours, 3));
    geometry.computeVertexNormals();
    geometry.computeBoundingSphere();
    return geometry;
}
function* each(models) {
    for (let at = CAMERA; at < models.length; at += MODEL)
        yield models.subarray(at, at + MODEL);
}
function place(object, model) {
    object.position.fromArray(model, 2);
    object.quaternion.set(model[5], model[6], model[7], model[8]);
    object.scale.fromArray(model, 9);
}
const isScenery = ({ geometry }, model) => (geometry.boundingSphere?.radius ?? 0) * Math.min(model[9], model[11]) > SCENERY_RADIUS;
export class Stage {
    canvas;
    triangles;
    renderer;
    scene = new three.Scene();
    camera = new three.PerspectiveCamera(60, 1, 0.08, FURTHEST);
    follow = addDaylight(this.scene);
    materials = { plain: litMaterial(false), ruled: litMaterial(true) };
    batches = new Map();
    /** What is see-through is not lit, and is drawn one by one. These are used again on each frame. */
    unlit = [];
    unlitCount = 0;
    frame = 0;
    constructor(canvas, triangles) {
        this.canvas = canvas;
        this.triangles = triangles;
        this.renderer = new three.WebGLRenderer({ canvas, antialias: true });
        this.renderer.shadowMap.enabled = true;
    }
    draw(models, ghosts) {
        this.frame++;
        this.unlitCount = 0;
        const opaque = new Map();
        for (const model of each(models)) {
            const batch = this.batch(model[0]);
            if ((model[1] & 0xff) < 0xff)
                this.addUnlit(batch, model, false);
            else if (!opaque.get(batch)?.push(model))
                opaque.set(batch, [model]);
        }
        for (const ghost of ghosts) {
            const batch = this.batches.get(ghost[0]);
            if (batch && !isScenery(batch, ghost))
                this.addUnlit(batch, ghost, true);
        }
        this.unlit.forEach((mesh, at) => (mesh.visible = at < this.unlitCount));
        for (const [mesh, batch] of this.batches) {
            this.fill(batch, opaque.get(batch) ?? []);
            if (batch.lastFrame + KEPT_FRAMES > this.frame)
                continue;
            batch.instances?.removeFromParent().dispose();
            batch.geometry.dispose();
            this.batches.delete(mesh);
        }
        this.aim(models);
        this.renderer.render(this.scene, this.camera);
    }
    batch(mesh) {
        const batch = this.batches.get(mesh) ?? { geometry: geometryOf(this.triangles(mesh)), lastFrame: 0 };
        batch.lastFrame = this.frame;
        this.batches.set(mesh, batch);
        return batch;
    }
    fill(batch, models) {
        if (models.length > (batch.instances?.instanceMatrix.count ?? 0)) {
            batch.instances?.removeFromParent().dispose();
            const material = models.some((model) => isScenery(batch, model)) ? this.materials.ruled : this.materials.plain;
            batch.instances = new three.InstancedMesh(batch.geometry, material, models.length * 2);
            this.scene.add(Object.assign(batch.instances, { castShadow: true, receiveShadow: true, frustumCulled: false }));
        }
        const { instances } = batch;
        if (!instances)
            return;
        const placed = new three.Object3D();
        const colour = new three.Color();
        models.forEach((model, at) => {
            place(placed, model);
            placed.updateMatrix();
            instances.setMatrixAt(at, placed.matrix);
            instances.setColorAt(at, colour.setHex(model[1] >>> 8));
        });
        instances.count = models.length;
        instances.instanceMatrix.needsUpdate = true;
        if (instances.instanceColor)
            instances.instanceColor.needsUpdate = true;
    }
    addUnlit({ geometry }, model, isGhost) {
        if (this.unlitCount === this.unlit.length) {
            this.unlit.push(new three.Mesh(geometry, new three.MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false })));
            this.scene.add(this.unlit[this.unlitCount]);
        }
        const mesh = this.unlit[this.unlitCount++];
        mesh.geometry = geometry;
        mesh.material.color.setHex(model[1] >>> 8);
        mesh.material.opacity = isGhost ? 0.6 : (model[1] & 0xff) / 0xff;
        mesh.material.wireframe = isGhost;
        place(mesh, model);
    }
    aim(numbers) {
        const { camera, canvas } = this;
        const ratio = Math.min(devicePixelRatio, 2);
        const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
        const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
        if (canvas.width !== width || canvas.height !== height)
            this.renderer.setSize(width, height, false);
        camera.position.fromArray(numbers);
        camera.quaternion.set(numbers[3], numbers[4], numbers[5], numbers[6]);
        camera.aspect = width / height;
        // A sketch gives the angle across the shorter side, and three.js takes the upright one.
        camera.fov = (Math.atan(Math.tan(numbers[7] / 2) / Math.min(1, camera.aspect)) * 360) / Math.PI;
        camera.updateProjectionMatrix();
        this.follow(camera);
    }
}
