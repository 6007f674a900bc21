/** The sky, the sun and the materials that they light. */

import * as three from "./three.js";

const ZENITH = new three.Color(0x3f86d8);
const HORIZON = new three.Color(0xd6e6f2);
const SUN = new three.Vector3(-0.55, 0.7, 0.45).normalize();
/** Shadows fall within this many metres of a point ahead of the camera. */
const SHADOW_REACH = 36;
export const FURTHEST = 600;

function skyDome(): three.Mesh {
  const dome = new three.SphereGeometry(FURTHEST * 0.95, 16, 32);
  const points = dome.getAttribute("position");
  const colours = new Float32Array(points.count * 3);
  for (let at = 0; at < points.count; at++) {
    const height = Math.max(0, points.getY(at) / FURTHEST);
    HORIZON.clone().lerp(ZENITH, Math.min(1, 1.3 * height ** 0.55)).toArray(colours, at * 3);
  }
  dome.setAttribute("color", new three.BufferAttribute(colours, 3));
  return new three.Mesh(dome, new three.MeshBasicMaterial({ vertexColors: true, side: three.BackSide, fog: false, depthWrite: false }));
}

/** With `isRuled`, faint lines a metre apart let the eye judge speed and distance on a plain surface. */
export function litMaterial(isRuled: boolean): three.MeshLambertMaterial {
  const material = new three.MeshLambertMaterial({ vertexColors: true, flatShading: true, side: three.DoubleSide, shadowSide: three.DoubleSide });
  if (!isRuled) return material;
  material.onBeforeCompile = (shader) => {
    const shared = "varying vec3 place;\n";
    shader.vertexShader = shared + shader.vertexShader.replace("#include <fog_vertex>", "$&\nplace = (instanceMatrix * vec4(position, 1.)).xyz;");
    const lines = `
      vec3 pixel = fwidth(place);
      vec3 line = (1. - smoothstep(vec3(0.), pixel + .012, abs(fract(place + .5) - .5))) * step(.0002, pixel);
      diffuseColor.rgb *= 1. - .13 * max(line.x, max(line.y, line.z)) * (1. - smoothstep(.02, .3, length(pixel)));`;
    shader.fragmentShader = shared + shader.fragmentShader.replace("#include <color_fragment>", `$&${lines}`);
  };
  return material;
}

/** Lights a scene. Returns what keeps the sky and the shadows around a camera. */
export function addDaylight(scene: three.Scene): (camera: three.PerspectiveCamera) => void {
  const sky = skyDome();
  const sun = new three.DirectionalLight(0xfff1d6, 1.9);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.bias = -0.0004;
  sun.shadow.normalBias = 0.05;
  Object.assign(sun.shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH, far: 300 });
  scene.fog = new three.Fog(HORIZON, 40, 260);
  scene.add(sky, sun, sun.target, new three.HemisphereLight(0xdbe9ff, 0xc4b294, 2.1));
  return (camera) => {
    sky.position.copy(camera.position);
    const ahead = camera.getWorldDirection(sun.target.position).multiplyScalar(SHADOW_REACH / 2).add(camera.position);
    // Moving by whole texels keeps the shadows' edges from crawling.
    const texel = (2 * SHADOW_REACH) / sun.shadow.mapSize.x;
    const turn = sun.shadow.camera.quaternion;
    ahead.applyQuaternion(turn.clone().invert()).divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(turn);
    sun.position.copy(ahead).addScaledVector(SUN, 150);
  };
}
