//! Writes the JavaScript around a wasm module. Unlike an installed `wasm-bindgen`, this always has
//! the version that the lock file gives the module.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: antgolf-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("core").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).generate(folder)?;
    Ok(())
}
