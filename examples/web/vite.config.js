// Relative addresses let the built files be served from any folder.
export default { base: "./", worker: { format: "es" } };
