//! Reads one source file: the names that it defines and imports, and every path that it mentions.
//! Code that is compiled only for tests is left out.

use std::collections::{BTreeMap, BTreeSet};

use syn::buffer::{Cursor, TokenBuffer};
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, ItemMod, ItemUse, Meta, UseTree, Visibility};

/// The segments of a Rust path, such as `["std", "fs"]`.
pub type Path = Vec<String>;

/// Methods of `std::path::Path` that read the disk. A call to one mentions no path to `std::fs`.
const DISK_METHODS: [&str; 6] = [
    "canonicalize",
    "exists",
    "is_dir",
    "is_file",
    "read_dir",
    "try_exists",
];

/// What one module defines, imports and mentions. Its paths are as they are written.
#[derive(Default)]
pub struct Module {
    /// The module of the file that holds this one. Only an inline `mod` has another path itself.
    pub file: Path,
    pub defined: BTreeSet<String>,
    /// Each name that a `use` brings in, with the path that it stands for.
    pub imported: BTreeMap<String, Path>,
    /// The paths that are imported with `::*`.
    pub globs: Vec<Path>,
    pub mentioned: BTreeSet<Path>,
    /// The types that other modules can see, and that have no doc comment.
    pub undocumented_types: Vec<String>,
    /// The modules below this one that are compiled only for tests.
    pub test_modules: Vec<String>,
}

/// Returns the file's own module and its inline modules, each under its path from the crate's root.
pub fn read(file: &Path, text: &str) -> BTreeMap<Path, Module> {
    let syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    let mut reader = Reader {
        file: file.clone(),
        current: file.clone(),
        modules: BTreeMap::new(),
    };
    reader.module();
    reader.visit_file(&syntax);
    reader.modules
}

struct Reader {
    file: Path,
    /// The module whose items are being visited.
    current: Path,
    modules: BTreeMap<Path, Module>,
}

impl Reader {
    fn module(&mut self) -> &mut Module {
        let entry = self.modules.entry(self.current.clone());
        entry.or_insert_with(|| Module {
            file: self.file.clone(),
            ..Module::default()
        })
    }

    fn add_imports(&mut self, mut path: Path, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_imports(path, &step.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_imports(path.clone(), item);
                }
                return;
            }
            UseTree::Glob(_) => return self.module().globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let name = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().mentioned.insert(path.clone());
        self.module().imported.insert(name, path);
    }

    fn define(&mut self, name: &Ident) {
        self.module().defined.insert(name.to_string());
    }

    fn define_type(&mut self, name: &Ident, visibility: &Visibility, attributes: &[Attribute]) {
        self.define(name);
        let is_private = matches!(visibility, Visibility::Inherited);
        let is_doc = |attribute: &Attribute| attribute.path().is_ident("doc");
        if !is_private && !attributes.iter().any(is_doc) {
            self.module().undocumented_types.push(name.to_string());
        }
    }

    /// Finds the paths in tokens that `syn` leaves unparsed: those of a macro or an attribute.
    /// `prefix` is the `a::b` before the braces of `a::b::{c, d}`, and is otherwise empty.
    fn scan_tokens(&mut self, mut cursor: Cursor, prefix: &[String]) {
        let mut is_type_name_next = false;
        while let Some((token, next)) = cursor.token_tree() {
            if let Some((inside, ..)) = cursor.any_group() {
                self.scan_tokens(inside, prefix);
            } else if cursor.ident().is_some() {
                let word = token.to_string();
                if is_type_name_next {
                    self.module().defined.insert(word.clone());
                }
                is_type_name_next = ["struct", "enum"].contains(&word.as_str());
                cursor = self.scan_path(cursor, prefix.to_vec());
                continue;
            } else if let Some(text) = token.to_string().strip_prefix('"') {
                // Serde's attributes name functions in strings: `with = "crate::base::time"`.
                if text.starts_with("crate::") || text.starts_with("super::") {
                    let segments = text.trim_end_matches('"').split("::").map(str::to_owned);
                    self.module().mentioned.insert(segments.collect());
                }
            }
            // The name after a full stop is a field or a method, and begins no path.
            let is_member = token.to_string() == "." && next.ident().is_some();
            cursor = match next.ident() {
                Some((_, after)) if is_member && skip_colons(after).is_none() => after,
                _ => next,
            };
        }
    }

    /// Records the path that begins at `cursor`, and returns the position after it.
    fn scan_path<'a>(&mut self, mut cursor: Cursor<'a>, mut path: Path) -> Cursor<'a> {
        while let Some((segment, after)) = cursor.ident() {
            path.push(segment.to_string());
            let Some(next) = skip_colons(after) else {
                cursor = after;
                break;
            };
            if let Some((inside, _, _, after_group)) = next.any_group() {
                self.scan_tokens(inside, &path);
                return after_group;
            }
            cursor = next;
        }
        self.module().mentioned.insert(path);
        cursor
    }
}

impl Visit<'_> for Reader {
    fn visit_item(&mut self, item: &Item) {
        if is_only_for_tests(attributes_of(item)) {
            if let Item::Mod(module) = item {
                self.module().test_modules.push(module.ident.to_string());
            }
            return;
        }
        match item {
            Item::Struct(item) => self.define_type(&item.ident, &item.vis, &item.attrs),
            Item::Enum(item) => self.define_type(&item.ident, &item.vis, &item.attrs),
            Item::Trait(item) => self.define_type(&item.ident, &item.vis, &item.attrs),
            Item::Type(item) => self.define_type(&item.ident, &item.vis, &item.attrs),
            Item::Const(item) => self.define(&item.ident),
            Item::Static(item) => self.define(&item.ident),
            Item::Fn(item) => self.define(&item.sig.ident),
            Item::Macro(syn::ItemMacro {
                ident: Some(name), ..
            }) => self.define(name),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_only_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.content.is_some() {
            self.current.push(module.ident.to_string());
            self.module();
            visit::visit_item_mod(self, module);
            self.current.pop();
        }
    }

    fn visit_item_use(&mut self, import: &ItemUse) {
        self.add_imports(Path::new(), &import.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|part| part.ident.to_string());
        self.module().mentioned.insert(segments.collect());
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let method = call.method.to_string();
        if call.args.is_empty() && DISK_METHODS.contains(&method.as_str()) {
            let function = vec!["std".to_owned(), "fs".to_owned(), method];
            self.module().mentioned.insert(function);
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan_tokens(TokenBuffer::new2(call.tokens.clone()).begin(), &[]);
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.scan_tokens(TokenBuffer::new2(list.tokens.clone()).begin(), &[]);
    }

    /// The path in `pub(super)` is not a use of that module.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

/// Returns the position after `::`, if that is what stands at `cursor`.
fn skip_colons(cursor: Cursor) -> Option<Cursor> {
    let (first, cursor) = cursor.punct()?;
    let (second, cursor) = cursor.punct()?;
    (first.as_char() == ':' && second.as_char() == ':').then_some(cursor)
}

fn is_only_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => {
            let condition = list.tokens.to_string().replace(' ', "");
            condition == "test" || condition.starts_with("all(test,")
        }
        _ => false,
    })
}

fn attributes_of(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}
