//! Folders follow the data, and no import points back up.

use std::path::Path;

/// Each folder that has an order, and its folders in that order. Its own files come after them all.
const ORDERS: &[(&str, &str)] = &[
    (
        "",
        "drawing base model systems game protocol instrumentation server router client diagnostics dynamic devices",
    ),
    ("server", "connection record simulation send rewind"),
    ("server/send", "budget capture interest stream encode pack"),
    ("client", "connection receive input predict view"),
];

/// Every source file under a folder, as its module's path and its text.
fn sources(folder: &Path, module: &[String], found: &mut Vec<(Vec<String>, String)>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_string();
        let inner = [module, &[name]].concat();
        if path.is_dir() {
            sources(&path, &inner, found);
        } else {
            found.push((inner, std::fs::read_to_string(path).unwrap()));
        }
    }
}

/// Why a file may not name `target`, if it may not.
fn objection(file: &[String], target: &[&str]) -> Option<&'static str> {
    if file[0] == "client" && target[0] == "server" {
        return Some("the client does not import the server");
    }
    let shared = file.iter().zip(target).take_while(|(own, other)| own == other).count();
    let order = ORDERS.iter().find(|order| order.0 == file[..shared].join("/"))?.1;
    let rank = |name: &str| order.split(' ').position(|other| other == name).unwrap_or(usize::MAX);
    (rank(target.get(shared)?) > rank(&file[shared])).then_some("it comes later")
}

#[test]
fn a_folder_imports_only_those_before_it() {
    let mut files = Vec::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut files);
    let mut judged = 0;
    for (file, text) in &files {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for line in code.take_while(|line| *line != "#[cfg(test)]") {
            assert!(!line.contains("super::super"), "{file:?}: name the folder from `crate`");
            assert!(file.last().unwrap() != "mod" || !line.contains("super::"), "{file:?}: the same");
            let Some((before, path)) = line.split_once("crate::") else { continue };
            // A macro's own paths, and the one macro that is exported from the root.
            if before.ends_with('$') || path.starts_with("section") {
                continue;
            }
            judged += 1;
            let objection = objection(file, &path.split("::").collect::<Vec<_>>());
            assert_eq!(objection, None, "{}: `{}`", file.join("/"), line.trim());
        }
    }
    assert!(judged > 200, "only {judged} imports were found");
}
