//! The Kubernetes resources that memories name, and whether a cluster has them.

use std::process::Command;
use std::time::Duration;

use memlint_core::evidence::prose::Prose;
use memlint_core::process::RunError;
use memlint_core::text::markdown::BlockKind;
use memlint_core::text::tags::Tag;
use memlint_core::{Document, Span, Store};

use super::answer::ask;
use crate::stale::mention::{self, Mention, Outcome};

/// Each lasting kind's API and names, the plural first. Pods and jobs come and go, and asking about
/// a secret would fetch it.
const KINDS: [(&str, &[&str]); 7] = [
    ("apis/apps/v1", &["deployments", "deployment", "deploy"]),
    ("apis/apps/v1", &["statefulsets", "statefulset", "sts"]),
    ("apis/apps/v1", &["daemonsets", "daemonset", "ds"]),
    ("apis/batch/v1", &["cronjobs", "cronjob", "cj"]),
    ("apis/networking.k8s.io/v1", &["ingresses", "ingress", "ing"]),
    ("api/v1", &["services", "service", "svc"]),
    ("api/v1", &["configmaps", "configmap", "cm"]),
];
/// These commands do not expect their resource to exist.
const MAKING_OR_ENDING: [&str; 4] = ["create", "apply", "expose", "delete"];
/// Without one of these beside it, `service/billing` is a folder.
const CLUSTER_WORDS: [&str; 4] = ["kubernetes", "k8s", "kubectl", "namespace"];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Resource<'a> {
    kind: usize,
    name: &'a str,
    namespace: Option<&'a str>,
}

impl Resource<'_> {
    /// Says so if the cluster lacks it. An empty list proves that, where a 404 might be a proxy's.
    /// With no namespace given, all are searched.
    pub fn fate(&self, context: &str, limit: Duration) -> Result<Option<String>, RunError> {
        #[derive(serde::Deserialize)]
        struct List {
            items: Vec<serde::de::IgnoredAny>,
        }
        let (api, names) = KINDS[self.kind];
        let within =
            self.namespace.map(|namespace| format!("namespaces/{namespace}/")).unwrap_or_default();
        let address =
            format!("/{api}/{within}{}?fieldSelector=metadata.name%3D{}", names[0], self.name);
        let mut kubectl = Command::new("kubectl");
        kubectl.args(["get", &format!("--context={context}"), "--raw", &address]);
        let list: List = ask(&mut kubectl, limit)?;
        let place = if self.namespace.is_some() { "its namespace" } else { "any namespace" };
        Ok(list.items.is_empty().then(|| format!("is not in {place} of the context {context}")))
    }
}

pub fn outcome<'a>(mentions: &[Mention<'a>], fate: &str) -> Outcome<'a> {
    let subject = mentions[0].subject();
    let hint = format!("Name what took the place of `{subject}`, or drop the claim");
    Outcome {
        mentions: mentions.to_vec(),
        kind: "k8s",
        cause: subject,
        fate: fate.to_owned(),
        hint,
    }
}

/// The resources that memories present as current, apart from those of another context.
pub fn cited<'a>(
    store: &'a Store,
    prose: &'a Prose,
    context: Option<&str>,
) -> Vec<(Resource<'a>, Vec<Mention<'a>>)> {
    let mut cited = mention::cited(store, prose, |doc| {
        let markup = doc.markup();
        let in_code_block = |line: &Span| {
            markup.block_at(line.start()).is_some_and(|block| block.kind == BlockKind::Code)
        };
        let code = markup.code_spans.iter().map(|code| doc.span(code.clone()));
        code.chain(doc.lines().filter(in_code_block))
            .filter_map(|code| resource_in(doc, code, context))
            .collect()
    });
    let is_history =
        |mention: Mention| [Tag::Removed, Tag::Past].iter().any(|tag| mention.sentence().has(*tag));
    cited.retain(|(resource, mentions)| !mentions[0].occurrences(resource.name).any(is_history));
    cited
}

/// `kind/name` or `kind name` in a kubectl command, or a lone `kind/name` in a block about a cluster.
fn resource_in<'a>(
    doc: &'a Document,
    code: Span,
    context: Option<&str>,
) -> Option<(Resource<'a>, Span)> {
    let text = &doc.text[code.range()];
    let words: Vec<_> =
        text.split_whitespace().take_while(|&word| word != "--" && word != "|").collect();
    let is_about_cluster = || {
        let block = doc
            .markup()
            .block_at(code.start())
            .map(|block| doc.text[block.range.clone()].to_lowercase());
        block.is_some_and(|block| CLUSTER_WORDS.iter().any(|word| block.contains(word)))
    };
    let (kind, written, name) = words.iter().enumerate().find_map(|(at, &word)| {
        let (kind, name) = word.split_once('/').or_else(|| Some((word, *words.get(at + 1)?)))?;
        Some((KINDS.iter().position(|(_, names)| names.contains(&kind))?, kind, name))
    })?;
    let namespace = option(&words, &["-n", "--namespace"]);
    let is_cited = match words.len() {
        1 => written == KINDS[kind].1[1] && is_about_cluster(),
        _ => {
            words.contains(&"kubectl") && !words.iter().any(|word| MAKING_OR_ENDING.contains(word))
        }
    };
    let is_other_cluster =
        option(&words, &["--context"]).zip(context).is_some_and(|(cited, named)| cited != named);
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    (is_cited && !is_other_cluster && is_dns_name(name) && namespace.is_none_or(is_dns_name)).then(
        || {
            (
                Resource { kind, name, namespace },
                code.part(offset(written)..offset(name) + name.len()),
            )
        },
    )
}

fn option<'a>(words: &[&'a str], names: &[&str]) -> Option<&'a str> {
    words.iter().enumerate().find_map(|(at, word)| match word.split_once('=') {
        Some((name, value)) => names.contains(&name).then_some(value),
        None => words.get(at + 1).copied().filter(|_| names.contains(word)),
    })
}

/// Only such a name reaches `kubectl`, inside an address. It cannot be an option or change the address.
fn is_dns_name(name: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    name.len() <= 253
        && name.starts_with(is_letter)
        && name.chars().all(|c| is_letter(c) || c == '-' || c == '.')
}
