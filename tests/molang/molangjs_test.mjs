// Compares arithmetic with molangjs, Blockbench's evaluator, where that agrees with the game.
// Usage: node molangjs_test.mjs TACTUS NODE_MODULES

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";

const SKIPPED = 77;
const [tactus, modules] = process.argv.slice(2);
const peer = `${modules}/molangjs/dist/molang.esm.js`;
if (!existsSync(peer)) {
  console.log("Skipped: molangjs is not installed; scripts/test does that.");
  process.exit(SKIPPED);
}
const { default: Molang } = await import(pathToFileURL(peer));

let seed = 1;
function below(bound) {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

const values = { "query.anim_time": 1.375, "query.speed": -2.5, "variable.size": 12.125 };
const leaves = [...Object.keys(values), "0.005", "3", "7.25", "100", "math.pi"];
const forms = [
  "(# + # * #)", "(# - # - #)", "(# / (2 + math.abs(#)))", "(0 - #)", "(# > 0.1 ? # : #)",
  "math.sin(# * 20)", "math.cos(#)", "math.atan(#)", "math.atan2(#, 1.5)", "math.asin(math.sin(#) / 2)",
  "math.acos(math.cos(#) / 2)", "math.sqrt(math.abs(#))", "math.exp(math.sin(#))", "math.ln(1 + math.abs(#))",
  "math.pow(math.abs(#), 0.7)", "math.min(#, #)", "math.max(#, #)", "math.clamp(#, -1, 4)",
  "math.lerp(#, #, 0.3)", "math.hermite_blend(math.sin(#))", "math.mod(#, 1.7123)", "math.floor(# + 0.0123)",
  "math.ceil(# + 0.0123)", "math.trunc(# + 0.0123)", "math.ease_out_cubic(#, #, 0.4)", "math.ease_in_sine(#, #, 0.7)",
];

function formula(depth, form = forms[below(forms.length)]) {
  return depth === 0 ? leaves[below(leaves.length)] : form.replaceAll("#", () => formula(depth - 1));
}

let failures = 0;
for (const depth of [1, 2, 2, 3]) {
  for (const form of forms) {
    const text = formula(depth, form);
    const theirs = new Molang().parse(text, { ...values });
    const used = Object.entries(values).filter(([name]) => text.includes(name));
    const settings = used.flatMap(([name, value]) => ["--set", `${name}=${value}`]);
    const ours = Number(execFileSync(tactus, ["molang", text, ...settings]));
    if (!(Math.abs(ours - theirs) <= 1e-6 * (1 + Math.abs(theirs)))) {
      console.log(`${text}: ${ours}, and molangjs has ${theirs}`);
      failures += 1;
    }
  }
}
console.log(`${failures} of ${4 * forms.length} expressions differ.`);
process.exit(failures === 0 ? 0 : 1);
