// Runs a WebAssembly module's `main`, and exits with its code.
const compiled = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[2]));
process.exitCode = new WebAssembly.Instance(compiled).exports.main(0, 0);
