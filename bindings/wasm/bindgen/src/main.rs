//! `shutthebox-bindgen MODULE FOLDER`: what the wasm-bindgen command would do, in a fraction of its build time.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: shutthebox-bindgen MODULE FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("glue").typescript(true).omit_default_module_path(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
