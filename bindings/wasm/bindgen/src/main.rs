//! `shutthebox-bindgen MODULE FOLDER`: what the wasm-bindgen command would do, in a fraction of its build time. It also
//! takes out what only the message of a panic needs.

mod locations;
mod panics;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: shutthebox-bindgen MODULE FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("glue")
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true);
    let mut output = bindgen.web(true)?.generate_output()?;
    panics::trap_at_once(output.wasm_mut());
    locations::blank(output.wasm_mut());
    Ok(output.emit(folder)?)
}
