#!/usr/bin/env node
// Prints TypeScript types for the game that a server runs.
import { readFile } from "node:fs/promises";
import { declarations } from "./dist/src/declarations.js";
import start, { Player } from "./dist/src/follower/game.js";
import { fetchBytes } from "./dist/src/server.js";

try {
  if (process.argv.length !== 3) throw new Error("usage: tickwire-types http://HOST:PORT > game.ts");
  const schema = await fetchBytes(new URL("/tickwire/schema", process.argv[2]));
  await start({ module_or_path: await readFile(new URL("dist/src/follower/game_bg.wasm", import.meta.url)) });
  process.stdout.write(declarations(JSON.parse(Player.of_schema(schema).description())));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
