// Reads Brython, the app's compiler and its bundle from stdin, and prints the compiled scripts.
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
// Each module stays a string until it is imported, so that a page parses only what its test uses.
const compile = knockCompiler.compile.bind(knockCompiler);
knockCompiler.compile = (...module) => `new Function(${JSON.stringify(compile(...module))})()`;
const script = (part) => knockCompiler.script(part, JSON.parse(bundle), {});
print(JSON.stringify({ core: script("core"), rest: script("rest") }));
