//! What a pass is given.

use std::any::{Any, TypeId};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::sketch::Sketches;
use super::span::StoreId;
use super::store::{Snapshot, Store};
use crate::text::dates;

/// The permission to use the network.
#[derive(Clone, Debug, Default)]
pub struct Online {
    /// The Kubernetes context that the user named.
    pub kube_context: Option<String>,
}

/// One run over a snapshot.
pub struct Run<'a> {
    /// The stores.
    pub snapshot: &'a Snapshot,
    /// Set if `--online` was given. Without it a pass must not use the network.
    pub online: Option<&'a Online>,
    pub(crate) date: Option<Date>,
    /// For each store, the ids of the rules that are on.
    pub(crate) rules: Vec<Vec<&'static str>>,
    /// For each store, its notes at the last baseline.
    pub(crate) earlier_notes: Vec<Option<&'a Sketches>>,
    pub(crate) evidence: Mutex<FxHashMap<(TypeId, Owner), Slot>>,
}

/// What a piece of evidence is about.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Store(StoreId),
    Folder(PathBuf),
}

type Shared = Arc<dyn Any + Send + Sync>;
type Slot = Arc<OnceLock<Shared>>;

/// One store of a run.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The store to check.
    pub store: &'a Store,
    /// The run.
    pub run: &'a Run<'a>,
}

/// Facts that cost time to work out, and that several rules, passes or stores share.
pub trait Evidence: Any + Send + Sync {
    /// The evidence that [`gather`](Self::gather) asks for. A [`Need`] gathers that first.
    const NEEDS: &'static [Need] = &[];

    /// Works the facts out. This may ask for other evidence.
    fn gather(cx: &Context) -> Self;

    /// The folder that the facts are about, such as a git checkout. All stores that name it share
    /// them. They are gathered once while other callers wait, so neither `gather` nor the evidence
    /// that it asks for may use rayon, which could deadlock.
    ///
    /// Evidence without a folder belongs to its store, and may use rayon.
    fn folder(_cx: &Context) -> Option<PathBuf> {
        None
    }
}

/// Declares that a rule uses some [`Evidence`], so that it is gathered once, before the rule's
/// pass starts.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub(crate) id: fn() -> TypeId,
    pub(crate) gather: fn(&Context),
    pub(crate) needs: &'static [Need],
}

impl Need {
    /// The need for `E`.
    pub const fn of<E: Evidence>() -> Self {
        Self { id: TypeId::of::<E>, gather: |cx| drop(cx.evidence::<E>()), needs: E::NEEDS }
    }
}

impl<'a> Run<'a> {
    /// Each store's context.
    pub fn contexts(&'a self) -> impl Iterator<Item = Context<'a>> {
        self.snapshot.stores.iter().map(|store| Context { store, run: self })
    }

    fn slot<T: Any>(&self, owner: Owner) -> Slot {
        let mut slots = self.evidence.lock().unwrap_or_else(PoisonError::into_inner);
        slots.entry((TypeId::of::<T>(), owner)).or_default().clone()
    }
}

impl Context<'_> {
    /// The date to judge by.
    pub fn today(&self) -> Date {
        self.run.date.unwrap_or_else(dates::today)
    }

    /// The notes that this store had at its last baseline, if that recorded them.
    pub fn earlier_notes(&self) -> Option<&Sketches> {
        self.run.earlier_notes[self.store.id.0 as usize]
    }

    /// Evidence about this store, or about its [folder](Evidence::folder). Without a folder or a
    /// declared [`Need`], two threads that ask at once may both gather it.
    pub fn evidence<E: Evidence>(&self) -> Arc<E> {
        let gather = || -> Shared { Arc::new(E::gather(self)) };
        if let Some(folder) = E::folder(self) {
            return downcast(self.run.slot::<E>(Owner::Folder(folder)).get_or_init(gather));
        }
        let slot = self.run.slot::<E>(Owner::Store(self.store.id));
        let gathered = slot.get().cloned().unwrap_or_else(gather);
        downcast(slot.get_or_init(|| gathered))
    }
}

fn downcast<T: Any + Send + Sync>(value: &Shared) -> Arc<T> {
    value.clone().downcast().expect("values are keyed by their type")
}
