//! Effects.
pub struct Effects;
pub struct Region;
