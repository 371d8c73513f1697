// `node check_typescript.js RELEASED TODAY` fails if the declarations in the second folder lack something that API
// Extractor finds in the first, or ask more of a caller. `make compat` type-checks the release's programs.

import { writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { ApiModel } from "@microsoft/api-extractor-model";

function itemsOf(folder, entry) {
  const [project, model] = [resolve(folder), resolve(folder, `${entry}.api.json`)];
  const compilerOptions = { module: "nodenext", lib: ["es2022", "esnext.disposable", "dom"], types: [] };
  const configObject = {
    projectFolder: project,
    mainEntryPointFilePath: resolve(folder, `${entry}.d.ts`),
    compiler: { overrideTsconfig: { compilerOptions, files: [`${entry}.d.ts`] } },
    docModel: { enabled: true, apiJsonFilePath: model, includeForgottenExports: true },
  };
  const packageJsonFullPath = resolve(folder, "package.json");
  writeFileSync(packageJsonFullPath, '{ "name": "shutthebox", "version": "0.0.0", "type": "module" }');
  if (!Extractor.invoke(ExtractorConfig.prepare({ configObject, packageJsonFullPath })).succeeded) process.exit(1);
  const [exported] = new ApiModel().loadPackage(model).entryPoints;
  return new Map(exported.members.filter((it) => it.isExported).flatMap((it) => named(it, `${entry}: `)));
}

/** The item and its members, inherited ones too. */
function named(item, prefix) {
  const name = `${prefix}${item.isStatic ? "static " : ""}${item.displayName}`;
  const members = item.findMembersWithInheritance?.().items ?? [];
  return [[name, item], ...members.flatMap((member) => named(member, `${name}.`))];
}

const required = (item) => item.parameters?.filter((it) => !it.isOptional).length ?? 0;

function faultOf(released, today) {
  if (!today) return "is gone";
  if (required(today) > required(released)) return "needs more arguments";
  if (today.parameters?.length < released.parameters?.length) return "takes fewer arguments";
  if (released.isOptional && !today.isOptional) return "is no longer optional";
  if (today.isReadonly && !released.isReadonly) return "is now read-only";
  return undefined;
}

for (const entry of ["index", "core"]) {
  const [released, today] = process.argv.slice(2).map((folder) => itemsOf(folder, entry));
  for (const [name, item] of released) {
    const fault = faultOf(item, today.get(name));
    if (!fault) continue;
    console.error(`${name} ${fault}`);
    process.exitCode = 1;
  }
}
