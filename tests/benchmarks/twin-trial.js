// Times one formulation, once, in this new worker. Each contender gives a function to time, and one to read its answer.

const CONTENDERS = {
  async twin() {
    const { loadLanguage } = await import("./js/engine/language/wording.js");
    const { Roll } = await import("./js/engine/language/roll.js");
    self.oddsbookData = (_name, language) => loadLanguage(language);
    await import("./site/data/language.js");
    const { PRACTICE_ROLLS } = await import("./js/engine/warm-up.js");
    for (const text of PRACTICE_ROLLS) new Roll(text).distribution.ways;
    return {
      prepare: (text) => () => new Roll(text).distribution.ways,
      read: (ways) => [...ways].map(([outcome, n]) => [outcome, n.toString(16)]),
    };
  },

  async program() {
    const { read } = await CONTENDERS.twin();
    const { run } = await import("./js/engine/anydice/program.js");
    run("output 1");
    return {
      prepare: (text) => () => run(text).outputs.map((output) => output.distribution.ways),
      read: (outputs) => outputs.map(read),
    };
  },

  icepool: () => inPyodide("from tests.benchmarks.contenders.with_icepool import *\npractise()", "listed"),
  dyceum: () => inPyodide("from tests.benchmarks.contenders.with_dyceum import *", "lambda dice: [*map(listed, dice)]"),
};

async function inPyodide(setUp, plain) {
  const { loadPyodide } = await import("./node_modules/pyodide/pyodide.mjs");
  const python = await loadPyodide();
  python.unpackArchive(await (await fetch("python.zip")).arrayBuffer(), "zip");
  python.runPython(`import json\nlisted = lambda die: [[int(face), hex(n)] for face, n in die.items()]\n${setUp}`);
  const read = python.runPython(`lambda answer: json.dumps((${plain})(answer))`);
  return { prepare: (code) => python.runPython(`lambda: ${code}`), read: (answer) => JSON.parse(read(answer)) };
}

onmessage = async ({ data: { contender, code } }) => {
  const { prepare, read } = await CONTENDERS[contender]().catch(reportError);
  const job = prepare(code);
  postMessage("started");
  try {
    const started = performance.now();
    const answer = job();
    const seconds = (performance.now() - started) / 1e3;
    postMessage({ seconds, ways: read(answer) });
  } catch (error) {
    postMessage({ failed: error.message }); // Such as a stack too shallow for `1024 @ d(6)`.
  }
};
