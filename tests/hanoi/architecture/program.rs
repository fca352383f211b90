//! All the modules of a crate, and where each path that they mention leads.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{self, Module, Path};
use crate::support::{files, project_path};

/// The modules of a crate by their paths, without those that are compiled only for tests.
pub struct Program {
    pub modules: BTreeMap<Path, Module>,
}

/// What a path leads to, once every import and re-export on the way has been followed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A module of this crate. With `item`, something that the module defines.
    Own { module: Path, item: Option<String> },
    /// Something in another crate, such as `std::fs::read`. A glob import ends in `*`.
    External(Path),
}

/// One thing that a file uses.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Dependency {
    /// The module of the file that mentions the path.
    pub file: Path,
    /// The top-level part that the path names first. A re-export may lead from there to another.
    pub named_part: Option<String>,
    pub target: Target,
}

impl Program {
    /// Reads Hanoi Lab's own library.
    pub fn of_project() -> Program {
        let mut sources = Vec::new();
        for (file, bytes) in files(&project_path("src")) {
            let name = file.to_str().unwrap().replace('\\', "/");
            if name.ends_with(".rs") && name != "main.rs" {
                sources.push((name, String::from_utf8(bytes).unwrap()));
            }
        }
        Program::of_files(&sources)
    }

    /// Reads a crate from the name under `src` and the text of each of its files.
    pub fn of_files(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Program {
        let mut modules = BTreeMap::new();
        for (name, text) in files {
            let file = module_of_file(name.as_ref());
            for depth in 0..file.len() {
                let folder = file[..depth].to_vec();
                modules.entry(folder.clone()).or_insert(Module {
                    file: folder,
                    ..Module::default()
                });
            }
            modules.extend(source::read(&file, text.as_ref()));
        }
        let mut test_modules = Vec::new();
        for (path, module) in &modules {
            test_modules.extend(module.test_modules.iter().map(|name| child(path, name)));
        }
        modules.retain(|path, _| !test_modules.iter().any(|tests| path.starts_with(tests)));
        Program { modules }
    }

    pub fn dependencies(&self) -> BTreeSet<Dependency> {
        let mut dependencies = BTreeSet::new();
        for (scope, module) in &self.modules {
            let globs = module.globs.iter().map(|glob| child(glob, "*"));
            for path in module.mentioned.iter().cloned().chain(globs) {
                let target = self.resolve(scope, &path, &mut Vec::new());
                // A lone word that is no item of this crate is a variable, or a built-in type.
                let is_item = matches!(target, Target::Own { item: Some(_), .. });
                if path.len() > 1 || is_item || module.imported.values().any(|to| *to == path) {
                    dependencies.insert(Dependency {
                        file: module.file.clone(),
                        named_part: self.named_part(scope, &path),
                        target,
                    });
                }
            }
        }
        dependencies
    }

    fn named_part(&self, scope: &Path, path: &Path) -> Option<String> {
        let supers = path.iter().take_while(|part| *part == "super").count();
        let name = match supers {
            0 if path[0] == "crate" => path.get(1)?,
            _ if supers == scope.len() => path.get(supers)?,
            _ => return None,
        };
        let is_part = self.modules.contains_key(std::slice::from_ref(name));
        is_part.then(|| name.clone())
    }

    /// Follows a path that is written in the module `scope`. `pending` holds the look-ups that
    /// are under way, so that imports which refer to each other do not recurse for ever.
    fn resolve(&self, scope: &Path, path: &[String], pending: &mut Vec<Path>) -> Target {
        let mut target = match path[0].as_str() {
            "crate" => Target::module(Path::new()),
            name => match self.look_up(scope, name, pending) {
                Some(target) => target,
                None => return Target::External(path.to_vec()),
            },
        };
        for segment in &path[1..] {
            target = match target {
                Target::External(external) => Target::External(child(&external, segment)),
                Target::Own { module, item: None } => {
                    // A name that cannot be found is one that a macro defines in that module.
                    let found = self.look_up(&module, segment, pending);
                    found.unwrap_or_else(|| Target::item(&module, segment))
                }
                item @ Target::Own { .. } => return item,
            };
        }
        target
    }

    /// Finds what one name means in the module `scope`.
    fn look_up(&self, scope: &Path, name: &str, pending: &mut Vec<Path>) -> Option<Target> {
        let module = &self.modules[scope];
        let whole_name = child(scope, name);
        match name {
            "self" => return Some(Target::module(scope.clone())),
            "super" => return Some(Target::module(scope.split_last()?.1.to_vec())),
            _ if self.modules.contains_key(&whole_name) => return Some(Target::module(whole_name)),
            _ if pending.contains(&whole_name) => return None,
            _ => {}
        }
        pending.push(whole_name);
        let target = match module.imported.get(name) {
            // `pub use name;` is how a module exports a macro of its own.
            Some(path) if *path != [name] => Some(self.resolve(scope, path, pending)),
            _ if module.defined.contains(name) => Some(Target::item(scope, name)),
            _ => module
                .globs
                .iter()
                .find_map(|glob| match self.resolve(scope, glob, pending) {
                    Target::Own { module, item: None } => self.look_up(&module, name, pending),
                    _ => None,
                }),
        };
        pending.pop();
        target
    }
}

impl Target {
    fn module(module: Path) -> Target {
        Target::Own { module, item: None }
    }

    fn item(module: &Path, name: &str) -> Target {
        Target::Own {
            module: module.clone(),
            item: Some(name.to_owned()),
        }
    }
}

fn child(path: &[String], name: &str) -> Path {
    [path, &[name.to_owned()]].concat()
}

fn module_of_file(name: &str) -> Path {
    let segments = name.trim_end_matches(".rs").split('/');
    let mut path: Path = segments.map(str::to_owned).collect();
    if name == "lib.rs" || name.ends_with("/mod.rs") {
        path.pop();
    }
    path
}
