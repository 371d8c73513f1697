// Prints the declarations that the built npm package exports, given its folder.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import ts from "typescript";

const folder = process.argv[2];
const { exports } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const typesOf = (entry) => entry.import && join(folder, entry.import.types);
const program = ts.createProgram(Object.values(exports).map(typesOf).filter(Boolean), {
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2022.d.ts"],
  types: [],
});
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
const declarations = new Set();

/** Adds a symbol's declarations and those that they mention, such as a base class that is not exported. */
function collect(symbol) {
  const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  if (!target.declarations) throw new Error(`${symbol.name} has no declaration`);
  for (const declaration of target.declarations) {
    const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
    if (!node.parent || !ts.isSourceFile(node.parent) || program.isSourceFileDefaultLibrary(node.parent)) continue;
    if (declarations.has(node)) continue;
    declarations.add(node);
    collectMentioned(node);
  }
}

function collectMentioned(node) {
  const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
  if (symbol?.declarations) collect(symbol);
  ts.forEachChild(node, collectMentioned);
}

for (const [path, entry] of Object.entries(exports)) {
  console.log(`// Entry point ${path}`);
  if (!typesOf(entry)) continue;
  const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(typesOf(entry))));
  symbols.forEach(collect);
  for (const name of symbols.map((symbol) => symbol.name).sort()) console.log(`//   ${name}`);
}
const texts = [...declarations].map((node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()));
for (const text of texts.sort()) console.log(`\n${text}`);
