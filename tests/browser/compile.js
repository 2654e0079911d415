// Compiles the modules on stdin with the app's own compiler, and prints their JavaScript.
const { readFileSync } = require("fs");
const { runInThisContext } = require("vm");

const [brython, compiler] = process.argv.slice(2);
const modules = JSON.parse(readFileSync(0, "utf8"));
const print = process.stdout.write.bind(process.stdout);
class WorkerGlobalScope {}
class WorkerNavigator {}
const navigator = Object.assign(new WorkerNavigator(), { language: "en", userLanguage: "en" });
Object.defineProperty(globalThis, "navigator", { value: navigator });
Object.assign(globalThis, { self: globalThis, module: {}, WorkerGlobalScope, WorkerNavigator });
Object.assign(globalThis, { location: new URL("http://localhost/"), importScripts() {}, addEventListener() {} });
for (const script of [brython, compiler]) runInThisContext(readFileSync(script, "utf8"));
const compiled = Object.entries(modules).map(([name, module]) => [name, knockCompiler.compile(name, module)]);
print(JSON.stringify(Object.fromEntries(compiled)));
