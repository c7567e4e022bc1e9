//! A terrain or a mesh tree that can be edited while scenes and cloths refer to it.
//!
//! An edit locks the object and then each scene that holds it, and brings those scenes up to
//! date. So a scene's own lock covers all that it holds, and its queries take no other.

use crate::Result;
use crate::memory::{try_collect, try_with_capacity};
use crate::sync::{Backoff, Lock, ReadGuard};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// An object behind a lock, which tells its scenes of every edit.
pub struct Shared<T> {
    value: Lock<T>,
    scenes: Arc<Scenes>,
}

/// A scene, as the objects in it see it.
pub(super) trait Observer: Send + Sync + 'static {
    /// The scene's own lock.
    fn follower(&self) -> &Lock<dyn Follower>;
}

/// What a scene's lock guards.
pub(super) trait Follower {
    /// Catches up with an edit of the object that [`Membership::object`] names.
    fn follow_edit(&mut self, object: usize);
}

/// By address, which is the order of locking; each with the count of its [`Membership`]s.
type Scenes = Mutex<BTreeMap<usize, (Weak<dyn Observer>, usize)>>;

/// Proof that edits of an object lock a scene.
pub(super) struct Membership {
    scenes: Arc<Scenes>,
    scene: usize,
}

impl<T> Shared<T> {
    /// Takes the object over.
    pub fn new(value: T) -> Arc<Self> {
        Arc::new(Self { value: Lock::new(value), scenes: Arc::default() })
    }

    #[inline(always)]
    pub(crate) fn read(&self) -> Result<ReadGuard<'_, T>> {
        self.value.read()
    }

    #[inline(always)]
    pub(crate) fn lock(&self) -> &Lock<T> {
        &self.value
    }

    /// Reads the object. `look` must use neither this again nor a scene that holds it.
    pub fn with<R>(&self, look: impl FnOnce(&T) -> R) -> Result<R> {
        Ok(look(&*self.read()?))
    }

    /// Changes the object. `change` must use neither this again nor a scene that holds it.
    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let mut value = self.value.write()?;
        let scenes = self.scenes_to_lock()?;
        let mut contents = try_with_capacity(scenes.len())?;
        for scene in &scenes {
            contents.push(scene.follower().write()?);
        }
        let result = change(&mut value);
        for mut contents in contents {
            contents.follow_edit(Arc::as_ptr(&self.scenes).addr());
        }
        result
    }

    /// Waits for the scenes that are being dropped, which can no longer be locked. A failed upgrade
    /// orders nothing, so only their leaving the list puts their last queries before the edit.
    fn scenes_to_lock(&self) -> Result<Vec<Arc<dyn Observer>>> {
        let mut backoff = Backoff::default();
        loop {
            let listed = self.scenes.lock();
            let count = listed.len();
            let live = try_collect(count, listed.values().filter_map(|(it, _)| it.upgrade()))?;
            // `live` may be a scene's last owner by now, and that scene's drop takes this lock.
            drop(listed);
            if live.len() == count {
                return Ok(live);
            }
            backoff.pause();
        }
    }

    /// Call it without the scene's lock: an edit that is running may be waiting for that.
    pub(super) fn join(&self, scene: &Arc<impl Observer>) -> Result<Membership> {
        let (_no_edit, address) = (self.read()?, Arc::as_ptr(scene).addr());
        let observer = Arc::downgrade(scene);
        self.scenes.lock().entry(address).or_insert_with(|| (observer, 0)).1 += 1;
        Ok(Membership { scenes: self.scenes.clone(), scene: address })
    }

    /// The caller holds the lock of a scene in which this has a [`Membership`].
    #[inline]
    pub(super) unsafe fn through_scene(&self) -> &T {
        // SAFETY: edits that began before the membership have ended, and later ones hold the scene.
        unsafe { &*self.value.as_ptr() }
    }
}

impl Membership {
    /// Tells objects apart.
    pub(super) fn object(&self) -> usize {
        Arc::as_ptr(&self.scenes).addr()
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let mut scenes = self.scenes.lock();
        let count = &mut scenes.get_mut(&self.scene).expect("a membership is counted").1;
        *count -= 1;
        if *count == 0 {
            scenes.remove(&self.scene);
        }
        if scenes.is_empty() {
            // An emptied map keeps its root, which a failed call may have had on loan.
            scenes.clear();
        }
    }
}
