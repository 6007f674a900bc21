//! Reads one field's `#[wire(...)]` attributes.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Attribute, Error, Expr, Ident, Lit, Member, RangeLimits, Result, UnOp, spanned::Spanned};

const KNOWN: &str = "step, bits, range, wrap, angle, rate, press, atomic, tolerance, bend, snap, skip";

#[derive(Default)]
pub struct FieldAttributes {
    /// Assignments to the fields of `Options`.
    pub options: Vec<TokenStream>,
    /// A marker trait that the field's type needs, and the attribute to blame if it lacks it.
    pub needs: Vec<(&'static str, Span)>,
    pub rate: Option<Member>,
    pub skip: bool,
    seen: Vec<Ident>,
}

impl FieldAttributes {
    pub fn parse(attributes: &[Attribute]) -> Result<Self> {
        let mut parsed = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("wire")) {
            attribute.parse_nested_meta(|meta| {
                let name = meta.path.require_ident()?.clone();
                let has_value = meta.input.peek(syn::Token![=]);
                let value = has_value.then(|| meta.value()?.parse::<Expr>()).transpose()?;
                parsed.refuse_clash(&name)?;
                parsed.add(&name, value)?;
                parsed.seen.push(name);
                Ok(())
            })?;
        }
        Ok(parsed)
    }

    fn refuse_clash(&self, name: &Ident) -> Result<()> {
        let exclusive: [&[&str]; 2] = [&["range", "wrap", "angle"], &["step", "bits"]];
        for earlier in &self.seen {
            let both_in = |set: &&[&str]| [name, earlier].iter().all(|one| set.iter().any(|n| *one == n));
            if earlier == name {
                return Err(Error::new(name.span(), format!("`{name}` is given twice")));
            }
            if earlier == "skip" || name == "skip" || exclusive.iter().any(both_in) {
                let text = format!("`{name}` cannot be combined with `{earlier}`: keep one of them");
                return Err(Error::new(name.span(), text));
            }
        }
        Ok(())
    }

    fn add(&mut self, name: &Ident, value: Option<Expr>) -> Result<()> {
        let word = name.to_string();
        let (option, need) = match (word.as_str(), value) {
            ("skip", None) => {
                self.skip = true;
                return Ok(());
            }
            ("rate", Some(value)) => {
                self.rate = Some(syn::parse2(quote!(#value)).map_err(|_| {
                    Error::new(value.span(), "`rate` names another field, as in `rate = velocity`")
                })?);
                self.needs.push(("Rated", name.span()));
                return Ok(());
            }
            ("atomic", None) => (quote!(atomic = true), "Blended"),
            ("press", None) => (quote!(press = true), "Pressed"),
            ("angle", None) => (quote!(wrap = Some(::tickwire::__derive::TURN)), "Wrapped"),
            ("bend", Some(Expr::Lit(off))) if matches!(&off.lit, Lit::Bool(on) if !on.value) => {
                (quote!(bend = Some(0.0)), "Blended")
            }
            ("step" | "tolerance" | "bend" | "snap", Some(value)) => {
                if literal(&value).is_some_and(|number| number <= 0.0) {
                    return Err(Error::new(value.span(), format!("`{name}` must be above zero")));
                }
                (quote!(#name = Some((#value) as f64)), "Blended")
            }
            ("bits", Some(value)) => {
                if literal(&value).is_some_and(|bits| !(3.0..=20.0).contains(&bits)) {
                    return Err(Error::new(value.span(), "`bits` must be from 3 to 20"));
                }
                (quote!(step = Some(::tickwire::__derive::quat_step(#value))), "Rotation")
            }
            ("range", Some(value)) => (bounds(name, &value, true)?, "Ranged"),
            ("wrap", Some(value)) => (bounds(name, &value, false)?, "Wrapped"),
            ("skip" | "atomic" | "press" | "angle", Some(value)) => {
                return Err(Error::new(value.span(), format!("`{name}` takes no value")));
            }
            (word, None) if KNOWN.split(", ").any(|known| known == word) => {
                return Err(Error::new(name.span(), format!("`{name}` needs a value: `{name} = ...`")));
            }
            _ => return Err(Error::new(name.span(), format!("unknown attribute `{name}`; use {KNOWN}"))),
        };
        self.options.push(quote_spanned!(name.span()=> #option));
        self.needs.push((need, name.span()));
        Ok(())
    }
}

fn bounds(name: &Ident, value: &Expr, closed: bool) -> Result<TokenStream> {
    let example = if closed { "0..=100" } else { "0.0..100.0" };
    let malformed = || Error::new(value.span(), format!("write this as `{name} = {example}`"));
    let Expr::Range(range) = value else { return Err(malformed()) };
    let (Some(low), Some(high)) = (&range.start, &range.end) else { return Err(malformed()) };
    if matches!(range.limits, RangeLimits::Closed(_)) != closed {
        return Err(malformed());
    }
    if literal(low).zip(literal(high)).is_some_and(|(low, high)| low >= high) {
        return Err(Error::new(value.span(), "the first bound must be below the second"));
    }
    Ok(quote!(#name = Some(((#low) as f64, (#high) as f64))))
}

/// The value of a number written out. Constants are checked when the game starts instead.
fn literal(value: &Expr) -> Option<f64> {
    match value {
        Expr::Lit(value) => match &value.lit {
            Lit::Float(number) => number.base10_parse().ok(),
            Lit::Int(number) => number.base10_parse().ok(),
            _ => None,
        },
        Expr::Unary(negated) if matches!(negated.op, UnOp::Neg(_)) => literal(&negated.expr).map(|n| -n),
        _ => None,
    }
}
