//! Writes the `Wire` implementation.

use crate::attributes::FieldAttributes;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Data, DeriveInput, Error, Fields, Ident, Member, Result, Type, spanned::Spanned};

struct Field {
    member: Member,
    binding: Ident,
    ty: Type,
    attributes: FieldAttributes,
}

/// The code for the fields of a struct, or of one variant.
struct Body {
    lanes: TokenStream,
    describe: TokenStream,
    pattern: TokenStream,
    write: TokenStream,
    write_stamp: TokenStream,
    read: TokenStream,
}

pub fn wire(mut input: DeriveInput) -> Result<TokenStream> {
    refuse_attributes(&input.attrs)?;
    let Body { lanes, describe, write, write_stamp, read, .. } = match &input.data {
        Data::Struct(data) => {
            let body = body(&data.fields, quote!(Self))?;
            let Body { pattern, write, write_stamp, .. } = &body;
            let write = quote!(let #pattern = self; #write);
            Body { write, write_stamp: quote!(let #pattern = self; #write_stamp), ..body }
        }
        Data::Enum(data) if !data.variants.is_empty() => variants(data)?,
        _ => return Err(Error::new(input.ident.span(), "`Wire` needs a struct, or an enum with a variant")),
    };
    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(syn::parse_quote!(::tickwire::__derive::Wire));
    }
    let (generics, arguments, conditions) = input.generics.split_for_impl();
    let (ident, name) = (&input.ident, input.ident.to_string());
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_variables, unused_mut)]
        impl #generics ::tickwire::__derive::Wire for #ident #arguments #conditions {
            const NAME: &'static str = #name;
            const LANES: usize = #lanes;

            fn describe(schema: &mut ::tickwire::__derive::SchemaBuilder, _: ::tickwire::__derive::Options) {
                #describe
            }

            #[inline]
            fn write(&self, lanes: &mut ::std::vec::Vec<i32>) {
                #write
            }

            #[inline]
            fn write_stamp(&self, lanes: &mut ::std::vec::Vec<i32>) {
                #write_stamp
            }

            #[inline]
            fn read(lanes: &mut ::tickwire::__derive::Lanes<'_>) -> Self {
                #read
            }

            #[allow(unused_imports, clippy::needless_borrow)]
            fn default_value() -> ::std::option::Option<Self> {
                use ::tickwire::__derive::{HasDefault as _, LacksDefault as _};
                (&::tickwire::__derive::DefaultOf::<Self>(::std::marker::PhantomData)).find_default()
            }
        }
    })
}

fn refuse_attributes(attributes: &[syn::Attribute]) -> Result<()> {
    match attributes.iter().find(|attribute| attribute.path().is_ident("wire")) {
        Some(misplaced) => Err(Error::new_spanned(misplaced, "`#[wire(...)]` goes on a field")),
        None => Ok(()),
    }
}

fn body(declared: &Fields, constructor: TokenStream) -> Result<Body> {
    let mut fields = Vec::new();
    for (index, (field, member)) in declared.iter().zip(declared.members()).enumerate() {
        let attributes = FieldAttributes::parse(&field.attrs)?;
        fields.push(Field {
            member,
            binding: format_ident!("field{index}"),
            ty: field.ty.clone(),
            attributes,
        });
    }
    let (skipped, sent): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field.attributes.skip);
    let wire = |Field { ty, .. }: &&Field| quote_spanned!(ty.span()=> <#ty as ::tickwire::__derive::Wire>);
    let wires: Vec<_> = sent.iter().map(wire).collect();
    let members: Vec<_> = sent.iter().map(|field| &field.member).collect();
    let bindings: Vec<_> = sent.iter().map(|field| &field.binding).collect();
    let skipped = skipped.iter().map(|field| &field.member);
    let described = sent.iter().map(|field| describe(field));
    let rates = sent.iter().map(|field| link_rate(field, &sent)).collect::<Result<Vec<_>>>()?;
    Ok(Body {
        lanes: quote!(0 #(+ #wires::LANES)*),
        describe: quote!(#(#described)* #(#rates)*),
        pattern: quote!(#constructor { #(#members: #bindings,)* .. }),
        write: quote!(#(#wires::write(#bindings, lanes);)*),
        write_stamp: quote!(#(#wires::write_stamp(#bindings, lanes);)*),
        read: quote!(#constructor {
            #(#members: #wires::read(lanes),)*
            #(#skipped: ::core::default::Default::default(),)*
        }),
    })
}

fn describe(Field { member, binding, ty, attributes }: &Field) -> TokenStream {
    let (name, options) = (member.to_token_stream().to_string(), &attributes.options);
    let checks = attributes.needs.iter().map(|(marker, span)| {
        let marker = Ident::new(marker, *span);
        // The error is to point at the attribute, so the type takes the attribute's place in the source.
        let ty = ty.to_token_stream().into_iter().map(|mut token| {
            token.set_span(token.span().located_at(*span));
            token
        });
        quote_spanned!(*span=> <#(#ty)* as ::tickwire::__derive::#marker>::check();)
    });
    quote! {
        #(#checks)*
        let #binding = schema.field::<#ty>(#name, {
            let mut options = ::tickwire::__derive::Options::default();
            #(options.#options;)*
            options
        });
    }
}

fn link_rate(field: &Field, siblings: &[&Field]) -> Result<TokenStream> {
    let Some(name) = &field.attributes.rate else { return Ok(quote!()) };
    let rate = siblings.iter().find(|other| other.member == *name && other.member != field.member);
    let rate =
        rate.ok_or_else(|| Error::new(name.span(), "`rate` must name another replicated field here"))?;
    let (ty, rate_ty, value, rate) = (&field.ty, &rate.ty, &field.binding, &rate.binding);
    let same_type = quote_spanned!(name.span()=> ::tickwire::__derive::rate_of::<#ty>(None::<#rate_ty>););
    Ok(quote!(#same_type schema.link_rate(&#value, &#rate);))
}

/// An enum is a tag and then every variant's lanes, blank for all but the one that it holds.
fn variants(data: &syn::DataEnum) -> Result<Body> {
    let mut bodies = Vec::new();
    for variant in &data.variants {
        refuse_attributes(&variant.attrs)?;
        let ident = &variant.ident;
        bodies.push(body(&variant.fields, quote!(Self::#ident))?);
    }
    let names: Vec<_> = data.variants.iter().map(|variant| variant.ident.to_string()).collect();
    let widths: Vec<_> = bodies.iter().map(|body| &body.lanes).collect();
    let (mut writes, mut reads) = (Vec::new(), Vec::new());
    for (index, Body { pattern, write, read, .. }) in bodies.iter().enumerate() {
        let filled = |index: &usize| !data.variants[*index].fields.is_empty();
        let before: Vec<_> = (0..index).filter(filled).map(|other| widths[other]).collect();
        let after: Vec<_> = (index + 1..widths.len()).filter(filled).map(|other| widths[other]).collect();
        let (before, after, tag) = (quote!(0 #(+ #before)*), quote!(0 #(+ #after)*), index as i32);
        writes.push(quote!(#pattern => {
            lanes.push(#tag);
            ::tickwire::__derive::blank(lanes, #before);
            #write
            ::tickwire::__derive::blank(lanes, #after);
        }));
        let tag = if index + 1 == bodies.len() { quote!(_) } else { quote!(#tag) };
        reads.push(quote!(#tag => {
            lanes.skip(#before);
            let value = #read;
            lanes.skip(#after);
            value
        }));
    }
    let described = bodies.iter().map(|body| &body.describe);
    Ok(Body {
        lanes: quote!(1 #(+ #widths)*),
        describe: quote! {
            let tag = schema.tag(&[#(#names),*]);
            #(schema.variant(tag, #names, |schema| { #described });)*
        },
        pattern: quote!(),
        write: quote!(match self { #(#writes)* }),
        write_stamp: quote!(::tickwire::__derive::Wire::write(self, lanes);),
        read: quote!(match lanes.take() { #(#reads)* }),
    })
}
