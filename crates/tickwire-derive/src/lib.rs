//! Internal to Tickwire: the `Wire` derive macro. Use it through the `tickwire` crate.

mod attributes;
mod expand;

use proc_macro::TokenStream;

/// Makes a struct or an enum replicable. The `Wire` trait lists the `#[wire(...)]` attributes.
#[proc_macro_derive(Wire, attributes(wire))]
pub fn derive_wire(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    expand::wire(input).unwrap_or_else(syn::Error::into_compile_error).into()
}
