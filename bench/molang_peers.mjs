// Times npm's molangjs and molang in turn with tactus-bench-molang. scripts/bench calls this.
// Usage: node molang_peers.mjs TACTUS_BENCH NODE_MODULES [--json] MODEL
// @ts-check

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";

const ROUNDS = 9;
const TIME_STEPS = 1024;
const LAPS = 400;
const SPEED = 0.75;

const EXPRESSIONS = {
  sine: "math.sin(query.anim_time * 360) * 10",
  walk: "math.cos(query.anim_time * 38.17 * 6) * 80 * query.speed - 5",
  conditional: "query.anim_time > 8 && query.speed < 1 ? query.anim_time * 2 : 0 - query.speed",
  clamp_lerp: "math.lerp(10, 45, math.clamp(query.anim_time * query.speed / 8, 0, 1))",
  statements: "variable.a = query.anim_time * 90; variable.b = math.sin(variable.a); return variable.b * 4 + variable.a;",
};

/** @typedef {{rate: number, mean: number}} Turn */
/** @typedef {(time: number) => number} Evaluate */

/**
 * Each is set up in its fastest way, with the expression parsed once.
 * @type {Record<string, (modules: string, text: string) => Promise<Evaluate>>}
 */
const PEERS = {
  async molangjs(modules, text) {
    const { default: Molang } = await import(pathToFileURL(`${modules}/molangjs/dist/molang.esm.js`).href);
    const parser = new Molang();
    const queries = { "query.anim_time": 0, "query.speed": SPEED };
    return (time) => {
      queries["query.anim_time"] = time;
      return parser.parse(text, queries);
    };
  },
  async molang(modules, text) {
    const { Molang } = createRequire(import.meta.url)(`${modules}/molang/dist/molang.cjs.js`);
    let now = 0;
    const tree = new Molang({ query: { anim_time: () => now, speed: SPEED } }, { useCache: true }).parse(text);
    return (time) => {
      now = time;
      return tree.eval();
    };
  },
};

/** @param {Evaluate} evaluate @returns {Turn} */
function takeTurn(evaluate) {
  const count = LAPS * TIME_STEPS;
  const start = process.cpuUsage();
  let sum = 0;
  for (let done = 0; done < count; done += 1) {
    sum += evaluate((done % TIME_STEPS) / 64);
  }
  const { user, system } = process.cpuUsage(start);
  return { rate: (count * 1e6) / (user + system), mean: sum / count };
}

/** @param {number[]} values */
function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** @param {Worker} worker @returns {Promise<Turn>} */
function ask(worker) {
  worker.postMessage("go");
  return new Promise((resolve) => worker.once("message", resolve));
}

/**
 * Each peer has a worker to itself, so that its compiler specialises in the one expression.
 * @param {string} bench @param {string} modules @param {string} text
 * @returns {Promise<Record<string, number>>}
 */
async function compare(bench, modules, text) {
  const names = Object.keys(PEERS);
  const workers = names.map((peer) => new Worker(new URL(import.meta.url), { workerData: { peer, modules, text } }));
  /** @type {Record<string, number[]>} */
  const rounds = { per_second: [], molangjs_per_second: [], molang_per_second: [], vs_fastest_js: [] };
  for (const worker of workers) {
    await ask(worker);
  }
  for (let round = 0; round < ROUNDS; round += 1) {
    /** @type {Turn} */
    const ours = JSON.parse(execFileSync(bench, ["expression", text], { encoding: "utf8" }));
    let fastest = 0;
    for (const [index, peer] of names.entries()) {
      const theirs = await ask(workers[index]);
      if (!(Math.abs(theirs.mean - ours.mean) < 0.001)) {
        throw new Error(`${text} averages ${theirs.mean} in ${peer}, and ${ours.mean} in Tactus`);
      }
      rounds[`${peer}_per_second`].push(theirs.rate);
      fastest = Math.max(fastest, theirs.rate);
    }
    rounds.per_second.push(ours.rate);
    rounds.vs_fastest_js.push(ours.rate / fastest);
  }
  await Promise.all(workers.map((worker) => worker.terminate()));
  return Object.fromEntries(Object.entries(rounds).map(([figure, values]) => [figure, median(values)]));
}

/** @param {string[]} words */
async function main(words) {
  const [bench, modules, model] = words.filter((word) => word !== "--json");
  /** @type {Record<string, number>} */
  const figures = { vs_fastest_js: 1 };
  Object.assign(figures, JSON.parse(execFileSync(bench, ["model", model], { encoding: "utf8" })));
  for (const [name, text] of Object.entries(EXPRESSIONS)) {
    const compared = await compare(bench, modules, text);
    figures.vs_fastest_js *= compared.vs_fastest_js ** (1 / Object.keys(EXPRESSIONS).length);
    for (const [figure, value] of Object.entries(compared)) {
      figures[`${name}_${figure}`] = value;
    }
  }
  const rows = Object.entries(figures).map(([name, value]) => name.padEnd(36) + value.toFixed(2).padStart(14));
  console.log(words.includes("--json") ? JSON.stringify(figures) : rows.join("\n"));
}

if (isMainThread) {
  await main(process.argv.slice(2));
} else {
  const evaluate = await PEERS[workerData.peer](workerData.modules, workerData.text);
  parentPort?.on("message", () => parentPort?.postMessage(takeTurn(evaluate)));
}
