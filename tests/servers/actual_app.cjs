// Actual's own budget engine, playing the app in which a person keeps their budget.
// Reads a JSON array [function, ...arguments] from each line, and answers in one line.
const readline = require("node:readline");
const api = require("@actual-app/api");

const answer = process.stdout.write.bind(process.stdout);
console.log = console.info = console.warn;

async function main([serverURL, password, dataDir]) {
  const engine = await api.init({ serverURL, password, dataDir, verbose: false });
  const calls = { ...api, send: engine.send };
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [name, ...args] = JSON.parse(line);
    try {
      answer(JSON.stringify({ result: (await calls[name](...args)) ?? null }) + "\n");
    } catch (error) {
      answer(JSON.stringify({ error: error.stack ?? JSON.stringify(error) }) + "\n");
    }
  }
  process.exit();
}

main(process.argv.slice(2));
