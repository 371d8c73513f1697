// Writes the TypeScript that follows from schema.json, so that a new field or result in the core needs no code here.

import { mkdirSync, writeFileSync } from "node:fs";

/** Definitions that have a type of their own name, as data and as a field. Any other without fields is written out. */
const NAMED = ["Action", "Details", "ErrorCode", "Phase", "Tiles"];
/** Definitions whose types are in names.ts. */
const LISTED = ["FormatKind", "Reason", "Severity"];
/** Definitions that only ever are data. */
const ONLY_DATA = ["Game", "Records", "Refusal", "Start", "Step"];
/** Definitions that become objects of a class. */
const CLASSES = ["Format", "Position", "Rules"];
/** `Record` and `Event` are built-in names. */
const RENAMED = { Record: "TurnRecord", Event: "EventFields" };
/** The fields whose types say more in JavaScript than in the schema, each with the type that it has there. */
const NARROWED = {
  objective: ["string", "Objective"],
  reach: ["readonly number[]", "Float64Array"],
  seed: ["string", "bigint"],
  unit: ["string", '"equity" | "share" | Objective'],
};
/** The options that a caller may give in more forms than their data, each with its type in options.ts. */
const TABLES = { answers: "Answers", points: "Points" };

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const nameIn = ({ $ref }) => $ref?.split("/").at(-1);
const comment = ({ description }) => (description ? `/** ${description.replaceAll("\n", " ")} */\n` : "");
/** A figure that is not defined is null as data, and NaN as a field. */
const isFigure = ({ type }) => String(type) === "number,null";

/** What ts/results.ts is to make of a field's data, or of each item of its list. */
function revivalOf(schema, definitions) {
  if (isFigure(schema)) return "figure";
  const name = nameIn(schema);
  if (name) return definitions[name].patternProperties ? "byScore" : name;
  const inner = schema.items ?? schema.anyOf?.[0];
  return inner ? revivalOf(inner, definitions) : "plain";
}

function typeOf(schema, definitions, asData) {
  const inner = (part) => typeOf(part, definitions, asData);
  const name = nameIn(schema);
  if (name) {
    if (NAMED.includes(name) || LISTED.includes(name)) return name;
    if (!definitions[name].properties) return inner(definitions[name]);
    return asData ? `${name}Data` : (RENAMED[name] ?? name);
  }
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (isFigure(schema) && !asData) return "number";
  const forms = schema.anyOf ?? schema.oneOf ?? (schema.type.map && schema.type.map((type) => ({ ...schema, type })));
  if (forms) return forms.map(inner).join(" | ");
  if (schema.type === "array") {
    const item = schema.items ? inner(schema.items) : "number";
    return item.includes(" ") ? `readonly (${item})[]` : `readonly ${item}[]`;
  }
  if (schema.type !== "object") return schema.type === "integer" ? "number" : schema.type;
  if (schema.properties) return body(schema, (field, part) => `${field}: ${inner(part)}`);
  const [byScore] = Object.values(schema.patternProperties ?? {});
  if (byScore && !asData) return `ReadonlyMap<number, ${inner(byScore)}>`;
  return `Readonly<Record<string, ${inner(byScore ?? schema.additionalProperties)}>>`;
}

function body({ properties }, declare, last = "") {
  const member = ([field, schema]) => `${comment(schema)}readonly ${declare(field, schema)};\n`;
  return `{\n${Object.entries(properties).map(member).join("")}${last}}`;
}

/** Each form as data, as `PositionData`. */
function dataTypes(definitions) {
  return Object.entries(definitions).flatMap(([name, schema]) => {
    const type = (part) => typeOf(part, definitions, true);
    if (NAMED.includes(name)) return `${comment(schema)}export type ${name} = ${type(schema)};`;
    const declare = (field, part) => `${field}${schema.required?.includes(field) ? "" : "?"}: ${type(part)}`;
    return schema.properties ? `${comment(schema)}export interface ${name}Data ${body(schema, declare)}` : [];
  });
}

/** Each form with its fields in camel case: a result, or what a class has of it. */
function fieldTypes(definitions) {
  const declare = (field, part) => {
    // An option that may be given as a list is always held as one, but for a handicap that is left out.
    const held = field === "handicap" ? part : (part.anyOf?.find(({ type }) => type === "array") ?? part);
    const type = typeOf(held, definitions, false);
    return `${camelCase(field)}: ${field in NARROWED ? type.replace(...NARROWED[field]) : type}`;
  };
  return Object.entries(definitions).flatMap(([name, schema]) => {
    if (!schema.properties || ONLY_DATA.includes(name)) return [];
    if (CLASSES.includes(name)) return `export interface ${name}Form ${body(schema, declare)}`;
    const members = body(schema, declare, `toJSON(): data.${name}Data;\n`);
    return `${comment(schema)}export interface ${RENAMED[name] ?? name} ${members}`;
  });
}

/** The options of rules or formats, as a caller gives them. */
function optionsType(name, definitions) {
  const declare = (field, part) => {
    const asData = typeOf(part, definitions, true).replace("readonly number[]", "Iterable<number>");
    const type = field in TABLES ? `${TABLES[field]} | null` : asData;
    const isRequired = definitions[name].required.includes(field);
    return isRequired ? `${camelCase(field)}: ${type}` : `${camelCase(field)}?: ${type} | undefined`;
  };
  return `/** What is left out has its default. */\nexport interface ${name}Options ${body(definitions[name], declare)}`;
}

function revivals(definitions) {
  const ofField = ([field, part]) => [field, field === "seed" ? "seed" : revivalOf(part, definitions)];
  const ofForm = ([name, { properties }]) => [name, Object.fromEntries(Object.entries(properties).map(ofField))];
  const forms = Object.entries(definitions).filter(([, schema]) => schema.properties);
  return `export const FORMS = ${JSON.stringify(Object.fromEntries(forms.map(ofForm)), null, 2)};`;
}

export function writeForms(definitions, folder) {
  const write = (file, ...parts) => writeFileSync(`${folder}/${file}`, `${parts.flat().join("\n\n")}\n`);
  const types = (names, file) => `import type { ${names.join(", ")} } from "${file}.js";`;
  mkdirSync(folder, { recursive: true });
  write("forms.ts", revivals(definitions));
  write(
    "data.ts",
    types(LISTED, "../names"),
    types(Object.values(TABLES), "../options"),
    dataTypes(definitions),
    optionsType("Rules", definitions),
    optionsType("Format", definitions),
  );
  write(
    "fields.ts",
    'import type * as data from "./data.js";',
    types(NAMED, "./data"),
    types([...LISTED, "Objective"], "../names"),
    CLASSES.map((name) => types([name], `../${name.toLowerCase()}`)),
    fieldTypes(definitions),
  );
}
