// Lets Node run the function too: node --import ./javy-for-node.mjs discount.js < cart.json
import { readSync, writeSync } from "node:fs";

globalThis.Javy = { IO: { readSync, writeSync } };
