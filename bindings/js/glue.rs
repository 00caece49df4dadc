//! Writes the JavaScript that calls the module. It is what the `wasm-bindgen` program does, in the
//! version that `Cargo.lock` has, so there is nothing to install.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: glue MODULE FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).remove_name_section(true);
    bindgen.reset_state_function(true);
    Ok(bindgen.generate(folder)?)
}
