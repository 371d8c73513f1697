//! An item as its users see it: no bodies, documentation or private parts.

use std::collections::BTreeSet;

use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Fields, Ident, ImplItem, Item, ItemEnum, Token, Type, parse_quote};

use crate::{is_public, is_unstable};

const ENUM_MACRO: &str = "named_enum";

pub fn public_name(item: &Item) -> Option<String> {
    let (visibility, name) = match item {
        Item::Const(it) => (&it.vis, &it.ident),
        Item::Enum(it) => (&it.vis, &it.ident),
        Item::Fn(it) => (&it.vis, &it.sig.ident),
        Item::Static(it) => (&it.vis, &it.ident),
        Item::Struct(it) => (&it.vis, &it.ident),
        Item::Trait(it) => (&it.vis, &it.ident),
        Item::Type(it) => (&it.vis, &it.ident),
        _ => return named_enum(item).map(|(it, _)| it.ident.to_string()),
    };
    is_public(visibility).then(|| name.to_string())
}

/// The name of a struct, enum or trait, public or not.
pub fn type_name(item: &Item) -> Option<String> {
    match item {
        Item::Enum(it) => Some(it.ident.to_string()),
        Item::Struct(it) => Some(it.ident.to_string()),
        Item::Trait(it) => Some(it.ident.to_string()),
        _ => None,
    }
}

pub fn definition(item: &Item) -> String {
    match named_enum(item) {
        Some((it, parses)) => {
            format!("// {ENUM_MACRO}!{}\n{}", if parses { " with parse" } else { "" }, print(it.into()))
        }
        None => print(item.clone()),
    }
}

/// What an impl block adds to `owner`: a line for each public member, or the trait that it implements.
pub fn members(item: &Item, owner: &str, hidden: &BTreeSet<String>) -> Vec<String> {
    let Item::Impl(block) = item else { return Vec::new() };
    let last = |path: &syn::Path| path.segments.last().map(|segment| segment.ident.to_string());
    let mut target = &*block.self_ty;
    while let Type::Reference(reference) = target {
        target = &reference.elem;
    }
    let on_type = if let Type::Path(it) = target { last(&it.path) } else { None };
    let of_trait = block.trait_.as_ref().and_then(|(_, path, _)| last(path));
    if is_unstable(&block.attrs) || ![on_type, of_trait].iter().any(|name| name.as_deref() == Some(owner)) {
        return Vec::new();
    }
    let line = |items: Vec<ImplItem>| {
        let text = print(syn::ItemImpl { attrs: Vec::new(), items, ..block.clone() }.into());
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        text.replace("( ", "(").replace(", )", ")") + "\n"
    };
    if block.trait_.is_some() {
        let text = line(block.items.iter().filter(|it| matches!(it, ImplItem::Type(_))).cloned().collect());
        let names_hidden = text.split(|c: char| !c.is_alphanumeric()).any(|word| hidden.contains(word));
        return if names_hidden { Vec::new() } else { vec![text] };
    }
    let is_shown = |member: &&ImplItem| match member {
        ImplItem::Const(it) => is_public(&it.vis) && !is_unstable(&it.attrs),
        ImplItem::Fn(it) => is_public(&it.vis) && !is_unstable(&it.attrs),
        _ => true,
    };
    block.items.iter().filter(is_shown).map(|member| line(vec![member.clone()])).collect()
}

/// The macro is shown whole, since its members are not expanded.
pub fn enum_macro(item: &Item) -> Option<String> {
    matches!(item, Item::Macro(it) if it.ident.as_ref().is_some_and(|name| name == ENUM_MACRO))
        .then(|| print(item.clone()))
}

/// The enum that a call of the macro declares, with its names as discriminants, and whether it can be parsed.
fn named_enum(item: &Item) -> Option<(ItemEnum, bool)> {
    let Item::Macro(call) = item else { return None };
    let parser = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<Token![pub]>()?;
        input.parse::<Token![enum]>()?;
        let name: Ident = input.parse()?;
        let parses = input.parse::<Option<Ident>>()?.is_some();
        if parses {
            input.parse::<syn::ExprTuple>()?;
        }
        let body;
        syn::braced!(body in input);
        let variants = body.parse_terminated(<syn::Variant as syn::parse::Parse>::parse, Token![,])?;
        Ok((parse_quote!(#(#attributes)* pub enum #name { #variants }), parses))
    };
    call.mac.path.is_ident(ENUM_MACRO).then(|| parser.parse2(call.mac.tokens.clone()).ok())?
}

fn print(mut item: Item) -> String {
    Strip.visit_item_mut(&mut item);
    prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items: vec![item] })
}

struct Strip;

impl VisitMut for Strip {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let kept = ["cfg", "deprecated", "derive", "non_exhaustive", "repr", "serde"];
        attributes.retain(|attribute| kept.iter().any(|name| attribute.path().is_ident(name)));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.clear();
    }

    fn visit_pat_ident_mut(&mut self, parameter: &mut syn::PatIdent) {
        parameter.mutability = None;
    }

    fn visit_receiver_mut(&mut self, receiver: &mut syn::Receiver) {
        if receiver.reference.is_none() {
            receiver.mutability = None;
        }
    }

    // That there are private fields matters, since it stops users from writing the struct out.
    fn visit_item_struct_mut(&mut self, item: &mut syn::ItemStruct) {
        match &mut item.fields {
            Fields::Named(fields) if fields.named.iter().any(|field| !is_public(&field.vis)) => {
                fields.named = fields.named.iter().filter(|field| is_public(&field.vis)).cloned().collect();
                fields.named.push(parse_quote!(private_fields: _));
            }
            Fields::Unnamed(fields) => {
                for field in fields.unnamed.iter_mut().filter(|field| !is_public(&field.vis)) {
                    (field.vis, field.ty) = (syn::Visibility::Inherited, parse_quote!(_));
                }
            }
            _ => {}
        }
        visit_mut::visit_item_struct_mut(self, item);
    }
}
