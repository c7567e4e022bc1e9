//! Collision's share of a saved state.

use super::pipeline::Collision;
use crate::Result;
use crate::cloth::room::Room;
use crate::cloth::surface::Surface;
use crate::geometry::Random;
use crate::geometry::wide::LANES;
use crate::record::{Reader, Writer, require};

impl Collision {
    /// Equal for one list of shapes.
    fn fingerprint(&self) -> u64 {
        self.colliders.iter().fold(0, |all, collider| Random(all ^ collider.fingerprint).bits())
    }

    /// Writes what later steps depend on.
    pub(crate) fn save(&self, surface: &Surface, writer: &mut Writer) {
        let is_fitted = self.faces.version == Some(surface.version());
        let self_collision = self.self_collision.as_ref().filter(|_| is_fitted);
        writer
            .value((self.fingerprint(), [self.has_lost_one, is_fitted, self_collision.is_some()]));
        writer.value((self.work, self.response.thickness));
        self.colliders.iter().for_each(|collider| collider.save(writer));
        writer.slice(&self.supports);
        self.cache.save(writer);
        self.edges.save(writer);
        if let Some(self_collision) = self_collision {
            self_collision.save(writer);
            writer.slice(&self.pushes.blocks);
        }
    }

    /// Takes back what `save` wrote. After a failure, the motion must be forgotten.
    pub(crate) fn restore(
        &mut self,
        reader: &mut Reader,
        room: &Room,
        surface: &Surface,
    ) -> Result<()> {
        let (fingerprint, [has_lost_one, is_fitted, has_self_collision]) =
            reader.value::<(u64, _)>()?;
        self.has_lost_one = true;
        require(fingerprint == self.fingerprint() && (is_fitted || !has_self_collision))?;
        if is_fitted {
            self.admit(room, surface, has_self_collision)?;
            self.edges.forget();
            self.fit(surface, has_self_collision);
        } else {
            self.faces.version = None;
        }
        (self.work, self.response.thickness) = reader.value()?;
        self.colliders.iter_mut().try_for_each(|collider| collider.restore(reader))?;
        reader.list(|_| true)?.refill(&mut self.supports);
        let count = surface.particle_count().next_multiple_of(LANES);
        self.cache.restore(reader, count, self.colliders.len())?;
        self.edges.restore(reader, count, is_fitted)?;
        match &mut self.self_collision {
            Some(self_collision) if has_self_collision => {
                self_collision.restore(reader)?;
                reader.overwrite(&mut self.pushes.blocks, |_| true)?;
            }
            _ => {}
        }
        self.has_lost_one = has_lost_one;
        Ok(())
    }
}
