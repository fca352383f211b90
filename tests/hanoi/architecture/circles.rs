//! Finds circles of imports among the entries of one folder, at any depth.
//!
//! An entry is a file, or a subfolder with everything in it. A folder's own mod.rs is not one of
//! its entries: it and the files below it count as one module, and may use each other.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::program::{Program, Target};
use super::source::Path;

/// For each entry, the entries of the same folder that it uses, each with one example of the use.
type Graph = BTreeMap<Path, BTreeMap<Path, String>>;

/// Describes the shortest circle through each entry that lies on one.
pub fn circles(program: &Program) -> BTreeSet<String> {
    let graph = uses_between_entries(program);
    let circles = graph
        .keys()
        .filter_map(|entry| shortest_circle(&graph, entry));
    circles.map(|circle| describe(&graph, circle)).collect()
}

fn uses_between_entries(program: &Program) -> Graph {
    let mut graph = Graph::new();
    for dependency in program.dependencies() {
        let Target::Own { module, item } = &dependency.target else {
            continue;
        };
        let user = &dependency.file;
        let used = &program.modules[module].file;
        // The two files lie in different entries of the folder at which their paths part.
        let Some(depth) = user.iter().zip(used).position(|(a, b)| a != b) else {
            continue;
        };
        let name = [module, item.as_slice()].concat().join("::");
        let example = format!("{} uses {name}", user.join("::"));
        let uses = graph.entry(user[..=depth].to_vec()).or_default();
        uses.insert(used[..=depth].to_vec(), example);
    }
    graph
}

/// Searches breadth first for a route from `start` back to itself.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a Path) -> Option<Vec<&'a Path>> {
    let mut routes = VecDeque::from([vec![start]]);
    let mut reached = BTreeSet::new();
    while let Some(route) = routes.pop_front() {
        let uses = graph.get(route[route.len() - 1]);
        for next in uses.into_iter().flat_map(BTreeMap::keys) {
            if next == start {
                return Some(route);
            }
            if reached.insert(next) {
                routes.push_back([&route[..], &[next]].concat());
            }
        }
    }
    None
}

/// Begins with the entry whose name sorts first, so that a circle has only one description.
fn describe(graph: &Graph, mut circle: Vec<&Path>) -> String {
    let first = (0..circle.len()).min_by_key(|&index| circle[index]);
    circle.rotate_left(first.unwrap());
    circle.push(circle[0]);

    let depth = circle[0].len() - 1;
    let folder = [&["src".to_owned()], &circle[0][..depth]]
        .concat()
        .join("/");
    let names: Vec<&str> = circle.iter().map(|entry| entry[depth].as_str()).collect();
    let mut text = format!("a circle in {folder}: {}", names.join(" -> "));
    for step in circle.windows(2) {
        text += &format!("\n    {}", graph[step[0]][step[1]]);
    }
    text
}
