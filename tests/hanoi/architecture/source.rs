//! What a file of the program's source refers to, and declares. Its tests are left out.

use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, ItemMod, ItemUse, UseTree, Visibility};
use walkdir::WalkDir;

use crate::support::project_path;

/// One file of `src`.
pub struct Source {
    /// Such as `ui::board::paint`.
    pub module: String,
    /// Every path that it imports or names. Those within the crate start with `crate`.
    pub paths: Vec<String>,
    /// Its types that other modules can see, and that have no doc comment.
    pub undocumented: Vec<String>,
}

impl Source {
    pub fn all() -> Vec<Source> {
        let root = project_path("src");
        let mut sources = Vec::new();
        for entry in WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            let module = module_of(path.strip_prefix(&root).unwrap());
            let is_for_tests = module
                .split("::")
                .any(|part| part == "tests" || part == "testing");
            let is_root = module == "lib" || module == "main";
            if path.extension() == Some("rs".as_ref()) && !is_for_tests && !is_root {
                sources.push(Source::parse(&module, &fs::read_to_string(path).unwrap()));
            }
        }
        sources
    }

    pub fn parse(module: &str, text: &str) -> Source {
        let mut source = Source {
            module: module.to_owned(),
            paths: vec![],
            undocumented: vec![],
        };
        source.visit_file(&syn::parse_file(text).expect(module));
        source
    }

    fn add_path(&mut self, segments: &[String]) {
        let supers = segments.iter().take_while(|part| *part == "super").count();
        let mut whole: Vec<&str> = Vec::new();
        if supers > 0 {
            whole.push("crate");
            whole.extend(self.module.split("::"));
            whole.truncate(whole.len() - supers);
        }
        whole.extend(segments[supers..].iter().map(String::as_str));
        self.paths.push(whole.join("::"));
    }

    fn add_imports(&mut self, mut prefix: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_imports(prefix, &path.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_imports(prefix.clone(), item);
                }
                return;
            }
            UseTree::Name(name) => prefix.push(name.ident.to_string()),
            UseTree::Rename(rename) => prefix.push(rename.ident.to_string()),
            UseTree::Glob(_) => prefix.push("*".into()),
        }
        self.add_path(&prefix);
    }

    fn add_type(&mut self, name: &Ident, visibility: &Visibility, attributes: &[Attribute]) {
        let is_private = matches!(visibility, Visibility::Inherited);
        let has_doc = attributes
            .iter()
            .any(|attribute| attribute.path().is_ident("doc"));
        if !is_private && !has_doc {
            self.undocumented.push(format!("{}::{name}", self.module));
        }
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(item) => self.add_type(&item.ident, &item.vis, &item.attrs),
            Item::Enum(item) => self.add_type(&item.ident, &item.vis, &item.attrs),
            Item::Trait(item) => self.add_type(&item.ident, &item.vis, &item.attrs),
            Item::Type(item) => self.add_type(&item.ident, &item.vis, &item.attrs),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_item_use(&mut self, import: &ItemUse) {
        self.add_imports(vec![], &import.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments: Vec<String> = path
            .segments
            .iter()
            .map(|segment| segment.ident.to_string())
            .collect();
        self.add_path(&segments);
        visit::visit_path(self, path);
    }

    /// `pub(super)` is no import.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn module_of(file: &Path) -> String {
    let file = file.with_extension("");
    let parts: Vec<&str> = file.iter().map(|part| part.to_str().unwrap()).collect();
    parts.join("::").trim_end_matches("::mod").to_owned()
}
