//! Reads one `memlint.toml`. Every error names its line.

use std::ops::Range;
use std::path::Path;

use memlint_core::Level;
use memlint_core::layouts::read_text;
use memlint_core::run::{Ignore, Registration, Registry};
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::layer::Layer;
use crate::schema::options;

type Item<'a> = Spanned<DeValue<'a>>;
/// Where an error is, and what it is.
type Fault = (Range<usize>, String);

pub fn if_present(path: &Path, registry: &Registry) -> Result<Layer, String> {
    if path.symlink_metadata().is_ok() { file(path, registry) } else { Ok(Layer::default()) }
}

pub fn file(path: &Path, registry: &Registry) -> Result<Layer, String> {
    let text = read_text(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let place = |span: Range<usize>| {
        format!("{}:{}", path.display(), text[..span.start].matches('\n').count() + 1)
    };
    let mut parser = Parser { registry, place: &place, layer: Layer::default() };
    let root = DeTable::parse(&text)
        .map_err(|error| (error.span().unwrap_or_default(), error.message().to_owned()));
    root.and_then(|root| parser.root(root.get_ref()))
        .map_err(|(span, message)| format!("{}: {message}", place(span)))?;
    Ok(parser.layer)
}

struct Parser<'a> {
    registry: &'a Registry,
    place: &'a dyn Fn(Range<usize>) -> String,
    layer: Layer,
}

impl Parser<'_> {
    /// `[rules]` comes after `[passes]`, so a rule can be on in a pass that is off.
    fn root(&mut self, root: &DeTable) -> Result<(), Fault> {
        known_keys(root, "key", &["passes", "rules", "ignore"])?;
        for (name, item) in root.get("passes").map(table).transpose()?.into_iter().flatten() {
            let pass =
                self.registry.pass(name.get_ref()).map_err(|message| (name.span(), message))?;
            self.pass(pass, table(item)?)?;
        }
        for (name, item) in root.get("rules").map(table).transpose()?.into_iter().flatten() {
            let rule =
                self.registry.rule(name.get_ref()).map_err(|message| (name.span(), message))?;
            let word: String = value(item)?;
            let level = Level::named(&word);
            if level.is_none() && !word.eq_ignore_ascii_case("off") {
                return Err((
                    item.span(),
                    Registry::unknown(
                        "level",
                        &word,
                        Level::ALL.map(Level::name).into_iter().chain(["off"]),
                    ),
                ));
            }
            self.layer.switches.push((rule, level.is_some()));
            self.layer.levels.extend(level.map(|level| (rule, level)));
        }
        if let Some(ignores) = root.get("ignore") {
            let list = ignores
                .get_ref()
                .as_array()
                .ok_or((ignores.span(), "write [[ignore]], with two brackets".to_owned()))?;
            list.iter().try_for_each(|item| self.ignore(item))?;
        }
        Ok(())
    }

    fn pass(&mut self, pass: &Registration, keys: &DeTable) -> Result<(), Fault> {
        let declared = options(pass);
        let names: Vec<_> =
            declared.iter().map(|option| option.name.as_str()).chain(["enabled"]).collect();
        known_keys(keys, "option", &names)?;
        let mut given = Map::new();
        for (key, item) in keys {
            let Some(option) = declared.iter().find(|option| option.name == *key.get_ref()) else {
                let is_on: bool = value(item)?;
                self.layer.switches.extend(pass.rules.iter().map(|rule| (*rule, is_on)));
                continue;
            };
            let value: Value = value(item)?;
            let fault = |message: String| (item.span(), format!("`{}`: {message}", option.name));
            (pass.build)(Map::from_iter([(option.name.clone(), value.clone())]))
                .map_err(|error| fault(error.to_string()))?;
            option.check_range(&value).map_err(fault)?;
            given.insert(option.name.clone(), value);
        }
        self.layer.options.push((*pass, given));
        Ok(())
    }

    fn ignore(&mut self, item: &Item) -> Result<(), Fault> {
        let keys = table(item)?;
        known_keys(keys, "key", &["rules", "files"])?;
        if keys.is_empty() {
            return Err((item.span(), "[[ignore]] needs `rules`, `files` or both".to_owned()));
        }
        // A protected rule is ignored only by name.
        let mut rules: Vec<_> =
            self.registry.rules().map(|(_, rule)| rule).filter(|rule| !rule.protected).collect();
        if let Some(names) = keys.get("rules") {
            let select = |name: &String| {
                self.registry
                    .rule(name)
                    .map(|rule| vec![rule])
                    .or_else(|_| self.registry.select(name))
            };
            let selected: Result<Vec<_>, _> =
                value::<Vec<String>>(names)?.iter().map(select).collect();
            rules = selected.map_err(|message| (names.span(), message))?.concat();
        }
        let files = keys.get("files");
        let globs: Option<Vec<String>> = files.map(value).transpose()?;
        let mut ignore = Ignore::new(rules, globs.as_deref())
            .map_err(|message| (files.unwrap_or(item).span(), message))?;
        ignore.written_at = Some((self.place)(item.span()));
        self.layer.ignores.push(ignore);
        Ok(())
    }
}

fn known_keys(table: &DeTable, what: &str, known: &[&str]) -> Result<(), Fault> {
    let unknown = table.keys().find(|key| !known.contains(&key.get_ref().as_ref()));
    unknown.map_or(Ok(()), |key| {
        Err((key.span(), Registry::unknown(what, key.get_ref(), known.iter().copied())))
    })
}

fn table<'a, 'i>(item: &'a Item<'i>) -> Result<&'a DeTable<'i>, Fault> {
    item.get_ref().as_table().ok_or_else(|| {
        (item.span(), format!("expected a table, found {}", item.get_ref().type_str()))
    })
}

fn value<T: DeserializeOwned>(item: &Item) -> Result<T, Fault> {
    T::deserialize(item.clone().into_deserializer())
        .map_err(|error| (item.span(), error.message().to_owned()))
}
