// Reads Brython, the app's compiler and its bundle from stdin, and prints the compiled app.
const { readFileSync } = require("fs");
const { runInThisContext } = require("vm");

const [brython, compiler, bundle] = JSON.parse(readFileSync(0, "utf8"));
const print = process.stdout.write.bind(process.stdout);
class WorkerGlobalScope {}
class WorkerNavigator {}
const navigator = Object.assign(new WorkerNavigator(), { language: "en", userLanguage: "en" });
Object.defineProperty(globalThis, "navigator", { value: navigator });
Object.assign(globalThis, { self: globalThis, module: {}, WorkerGlobalScope, WorkerNavigator });
Object.assign(globalThis, { location: new URL("http://localhost/"), importScripts() {}, addEventListener() {} });
for (const script of [brython, compiler]) runInThisContext(script);
// A module stays as bytes until it is imported, so that a page parses only what its test uses.
const compile = knockCompiler.compile.bind(knockCompiler);
const codes = [];
let end = 0;
knockCompiler.compile = (...module) => {
  codes.push(compile(...module));
  const place = [end, (end += Buffer.byteLength(codes.at(-1)))];
  return `new Function(new TextDecoder().decode(knockCodes.slice(${place})))()`;
};
const script = ["core", "rest"].map((part) => knockCompiler.script(part, JSON.parse(bundle), {}));
print(JSON.stringify({ js: script.join(""), txt: codes.join("") }));
