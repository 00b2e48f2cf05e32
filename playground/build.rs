//! Sets the memory of the WebAssembly module.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // Past this an allocation fails and the page says so. With no limit, a browser would close
        // the whole tab.
        println!("cargo::rustc-link-arg-cdylib=--max-memory={}", 1 << 30);
        // As much stack as a thread has elsewhere, which the limits on nesting are made for.
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 2 << 20);
    }
}
